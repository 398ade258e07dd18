// Real Kafka for tests: `describe.skipIf(noKafka)`, then `sharedKafka()` or `privateKafka()` in a test.

import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { isFetched, start, stop } from '../../infra/kafka.mjs';
import { dockerRuns } from './docker.ts';
import { sharedServer } from './shared-server.ts';

const KAFKA_IMAGE = 'confluentinc/cp-kafka:7.9.2';
const given = process.env.PERMIT_TEST_KAFKA || undefined;
const inCi = process.env.CI === 'true';

/** True where `privateKafka` has no jars: `node infra/kafka.mjs fetch` gets them. In CI it fetches them, or fails. */
export const noPrivateKafka = !inCi && !isFetched();
export const noKafka = noPrivateKafka && !given && !dockerRuns();

function scripted(options) {
  const folder = mkdtempSync(join(tmpdir(), 'permit-kafka-'));
  return {
    start: () => start(folder, options),
    stop: (signal = 'SIGTERM') => stop(folder, signal),
    remove: () => stop(folder, 'SIGKILL').then(() => rmSync(folder, { recursive: true, force: true })),
  };
}

/** A broker for this test alone: `{ brokers, addresses, stop, start }`. It keeps its ports and its data. */
export async function privateKafka(options) {
  const broker = scripted(options);
  onTestFinished(broker.remove, 60_000);
  const addresses = await broker.start();
  return { ...broker, addresses, brokers: addresses.PLAINTEXT };
}

/** Brokers that each hold every partition. The first is also the controller, and broker `n` has the id `n + 1`. */
export async function kafkaCluster(size) {
  const cluster = randomBytes(16).toString('base64url');
  const replication = {
    'default.replication.factor': size,
    'offsets.topic.replication.factor': size,
    'min.insync.replicas': Math.floor(size / 2) + 1,
  };
  const start = (id, joins) => privateKafka({ cluster, joins, properties: { ...replication, 'node.id': id } });
  const first = await start(1);
  const others = Array.from({ length: size - 1 }, (_, index) => start(index + 2, first.addresses.CONTROLLER));
  return [first, ...(await Promise.all(others))];
}

const shared = sharedServer(given, async (stopWith) => {
  if (!dockerRuns()) {
    const broker = scripted();
    stopWith(broker.remove);
    return (await broker.start()).PLAINTEXT;
  }
  const { KafkaContainer } = await import('@testcontainers/kafka');
  const container = await new KafkaContainer(KAFKA_IMAGE).withKraft().start();
  stopWith(() => container.stop());
  return `${container.getHost()}:${container.getMappedPort(9093)}`;
});

/** A broker's address, and a prefix that no other test has. */
export async function sharedKafka() {
  return { brokers: await shared(), prefix: `test-${randomBytes(6).toString('hex')}.` };
}
