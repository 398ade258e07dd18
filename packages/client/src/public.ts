// What the package permit-ledger exports: the light client, with two more ways to reach a ledger.

export type { ConnectOptions } from './connect.ts';
export { connect } from './connect-anywhere.ts';
export { connectKafka, type KafkaConnectOptions, type KafkaPermit } from './connect-kafka.ts';
export * from './light.ts';
