// EventStoreDB for tests: the stand-in, which runs anywhere, and the real server, where there is one.

import { randomBytes } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { dockerRuns } from './docker.ts';
import { EsdbStandIn } from './esdb-stand-in.ts';
import { sharedServer } from './shared-server.ts';

export const ESDB_IMAGE = 'eventstore/eventstore:24.10.14';
const given = process.env.PERMIT_TEST_ESDB || undefined;

/** True where `freshEsdb` has no server. */
export const noEsdb = !given && !dockerRuns();

/** An empty stand-in on loopback, until the test ends. Other processes reach it at `url`. It has `stop` and `start`. */
export async function esdbStandIn(secure) {
  const server = await new EsdbStandIn(secure).start();
  onTestFinished(() => server.stop());
  return Object.assign(server, { url: `esdb://127.0.0.1:${server.port}?tls=${Boolean(secure)}` });
}

const shared = sharedServer(given, async (stopWith) => {
  const { GenericContainer, Wait } = await import('testcontainers');
  const container = await new GenericContainer(ESDB_IMAGE)
    .withEnvironment({ EVENTSTORE_INSECURE: 'true', EVENTSTORE_RUN_PROJECTIONS: 'None' })
    .withExposedPorts(2113)
    .withWaitStrategy(Wait.forHttp('/health/live', 2113).forStatusCode(204))
    .start();
  stopWith(() => container.stop());
  return `esdb://${container.getHost()}:${container.getMappedPort(2113)}?tls=false`;
});

/** The URL of an empty store on the real server. Its streams have a prefix of their own. */
export async function freshEsdb() {
  const server = await shared();
  return `${server}${server.includes('?') ? '&' : '?'}prefix=test_${randomBytes(6).toString('hex')}`;
}
