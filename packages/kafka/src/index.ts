export { boundDecoding, type Unreadable } from './bounded-decoding.ts';
export { clientOf, discard, endsWithin } from './driver.ts';
export * from './messages.ts';
export { brokersOf, type KafkaOptions, SASL_MECHANISMS, type Topics, topicsOf } from './options.ts';
export { Publisher } from './publisher.ts';
export { Subscriber } from './subscriber.ts';
export { Trouble } from './trouble.ts';
