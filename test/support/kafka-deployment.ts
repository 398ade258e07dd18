// Built nodes on Kafka, and a peer that makes and checks its messages without our code.

import { createPublicKey, randomUUID, sign, verify } from 'node:crypto';
import { join } from 'node:path';
import { connect, connectKafka } from '@permit/client';
import { clientOf, Publisher, Subscriber } from '@permit/kafka';
import { onTestFinished } from 'vitest';
import { sharedKafka } from './kafka.ts';
import { keyPair } from './key-pair.ts';
import { allEvents } from './memory-ledger.ts';
import { eventually, Sandbox } from './sandbox.ts';

export const isReady = async (node) => (await node.as().send('GET', '/readyz')).status === 200;
export const ready = (node) => eventually('a ready node', () => isReady(node), 90).then(() => node);

export const cloudEvent = (type, data, more = {}) => ({
  specversion: '1.0',
  type: `permit.${type}.v1`,
  source: 'test',
  id: randomUUID(),
  time: new Date().toISOString(),
  data,
  ...more,
});

/** A Kafka message from a sender. Text and bytes go as they are. */
export function messageFrom({ name, tenant, privateKey }, content) {
  const value = Buffer.from(
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  const signature = sign(null, value, privateKey).toString('base64');
  return { key: tenant, value, headers: { 'permit-key': name, 'permit-signature': signature } };
}

/** Reads the outgoing topics from their beginning. What the ledger did not sign goes to `unsigned`. */
function peerOn(kafka, jwks) {
  const client = clientOf(kafka);
  const topic = (name) => `${kafka.prefix ?? ''}permit.${name}`;
  const keys = new Map(jwks.keys.map((key) => [key.kid, createPublicKey({ key, format: 'jwk' })]));
  const heard = { decisions: [], events: [], 'dead-letters': [], unsigned: [] };
  const seen = new Set();
  const messages = new WeakMap();
  const publisher = new Publisher(client);
  const subscriber = new Subscriber(client, {
    group: randomUUID(),
    topics: ['decisions', 'events', 'dead-letters'].map(topic),
    take: ({ batch, resolveOffset }) => {
      for (const { offset, key: tenant, value, headers } of batch.messages) {
        const place = `${batch.topic} ${batch.partition} ${offset}`;
        if (seen.has(place)) continue;
        seen.add(place);
        const key = keys.get(String(headers['permit-key']));
        const genuine = key && verify(null, value, key, Buffer.from(String(headers['permit-signature']), 'base64'));
        const event = JSON.parse(value);
        messages.set(event, { key: tenant, value, headers });
        heard[genuine ? batch.topic.split('.').at(-1) : 'unsigned'].push(event);
      }
      resolveOffset(batch.lastOffset());
    },
  });
  onTestFinished(() => Promise.all([publisher.close(), subscriber.close()]));

  const peer = {
    client,
    topic,
    heard,
    /** The message that an event was heard in. */
    messageOf: (event) => messages.get(event),
    publish: (name, ...some) =>
      Promise.all(some.map((message) => publisher.publish({ topic: topic(name), ...message }))),
    answersTo: (id) => heard.decisions.map(({ data }) => data).filter((answer) => answer.id === id),
    /** Publishes an intent, and gives its next answer. */
    async ask(sender, call, more = {}, type = 'intent') {
      const event = cloudEvent(type, call, more);
      const before = peer.answersTo(event.id).length;
      await peer.publish('intents', messageFrom(sender, event));
      return eventually(`an answer to ${event.id}`, () => peer.answersTo(event.id)[before], 60);
    },
    /** Publishes a message as it is, and gives its dead letter. */
    async refusalOf(message, { to = 'intents', compression = 0 } = {}) {
      const producer = client.producer({ allowAutoTopicCreation: false });
      await producer.connect();
      const [sent] = await producer.send({ topic: topic(to), messages: [message], compression });
      await producer.disconnect();
      const isIt = ({ data }) =>
        data.topic === topic(to) && data.partition === sent.partition && data.offset === sent.baseOffset;
      return (await eventually('a dead letter', () => heard['dead-letters'].find(isIt), 60)).data;
    },
    /** The first copy of each of a tenant's events, in the order in which they came. */
    feedOf(tenant = 'default') {
      const events = heard.events.filter((event) => event.tenant === tenant);
      return [...new Map(events.map(({ id, data }) => [id, data])).values()];
    },
  };
  return peer;
}

/** A ledger with one ready node for each list of flags in `nodes`. Without `store`, they share SQLite. */
export async function deployment({ kafka: given, store, nodes: flags = [[]], env = {} } = {}) {
  const kafka = given ?? (await sharedKafka());
  const box = new Sandbox({
    PERMIT_KAFKA: kafka.brokers,
    PERMIT_KAFKA_PREFIX: kafka.prefix ?? '',
    PERMIT_KAFKA_PARTITIONS: '2',
    PERMIT_STORE: store ?? '',
    ...env,
  });
  const key = await box.key('admin', 'admin');
  box.env.PERMIT_KEYRING = join(box.data, 'keyring.json');
  const startNode = (...more) => box.serve(...(store ? ['--data', join(box.home, randomUUID())] : []), ...more);
  const nodes = await Promise.all(flags.map((some) => startNode(...some).then(ready)));
  const jwks = await nodes[0].as().get('/.well-known/jwks.json');

  const closing = (permit) => {
    onTestFinished(() => permit.close());
    return permit;
  };
  const adminOf = async (tenant) =>
    closing(await connect({ data: box.data, store, tenant, keyring: box.env.PERMIT_KEYRING }));
  const admin = await adminOf('default');
  let peer: ReturnType<typeof peerOn> | undefined;
  return {
    kafka,
    box,
    key,
    nodes,
    jwks,
    admin,
    adminOf,
    startNode,
    log: () => allEvents(admin),
    get peer() {
      peer ??= peerOn(kafka, jwks);
      return peer;
    },
    async sender(name, kind = 'executor', { via = admin, pair = keyPair(), ...more } = {}) {
      const public_key = pair.publicKey.export({ type: 'spki', format: 'pem' });
      const { tenant } = await via.createKey({ name, kind, public_key, ...more });
      return { name, tenant, pair, privateKey: pair.privateKey };
    },
    sdk: async ({ name, tenant, privateKey }, more = {}) =>
      closing(await connectKafka({ ...kafka, tenant, keyName: name, privateKey, ledgerKeys: jwks, ...more })),
  };
}
