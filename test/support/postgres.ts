// Real PostgreSQL for tests: `describe.skipIf(noPostgres)`, then `freshDatabase()` or `privatePostgres()` in a test.

import { execFile, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { dockerRuns } from './docker.ts';
import { ROOT } from './sandbox.ts';
import { sharedServer } from './shared-server.ts';

export const POSTGRES_IMAGE = 'postgres:17.6-bookworm';
const SCRIPT = join(ROOT, 'infra/postgres.sh');
const given = process.env.PERMIT_TEST_POSTGRES || undefined;
const installed = spawnSync(SCRIPT, ['find']).status === 0;
const inCi = process.env.CI === 'true';

/** True where `freshDatabase` has no server. Never in CI, where the test runs and fails instead. */
export const noPostgres = !inCi && !given && !installed && !dockerRuns();
/** The same for `privatePostgres`, which needs the server's programs on this machine. */
export const noPrivatePostgres = !inCi && !installed;

/** Runs one statement on a connection of its own, and gives the rows. */
export async function sql(url, text, values) {
  const client = new pg.Client(url);
  client.on('error', () => {});
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

function scripted() {
  const folder = mkdtempSync(join(tmpdir(), 'permit-postgres-'));
  const verb = (name) => async () => (await promisify(execFile)(SCRIPT, [name, folder])).stdout.trim();
  return { folder, ...Object.fromEntries(['start', 'stop', 'crash', 'remove'].map((v) => [v, verb(v)])) };
}

/** A server for this test alone: `{ url, folder, stop, crash, start }`. It keeps its port and its data. */
export async function privatePostgres({ standbyOf } = {}) {
  const server = scripted();
  onTestFinished(server.remove, 60_000);
  if (standbyOf) await promisify(execFile)(SCRIPT, ['standby', server.folder, standbyOf.folder]);
  return { ...server, url: await server.start() };
}

const shared = sharedServer(given, async (stopWith) => {
  if (!dockerRuns()) {
    const server = scripted();
    stopWith(server.remove);
    return server.start();
  }
  const { GenericContainer, Wait } = await import('testcontainers');
  const password = randomBytes(12).toString('hex');
  const container = await new GenericContainer(POSTGRES_IMAGE)
    .withEnvironment({ POSTGRES_USER: 'permit', POSTGRES_PASSWORD: password })
    .withExposedPorts(5432)
    // The image starts the server once to set it up, and then for good.
    .withWaitStrategy(Wait.forLogMessage(/ready to accept connections/, 2))
    .start();
  stopWith(() => container.stop());
  return `postgres://permit:${password}@${container.getHost()}:${container.getMappedPort(5432)}/postgres`;
});

/** The URL of an empty database, which is dropped after the test. `options` go to CREATE DATABASE. */
export async function freshDatabase(options = '') {
  const server = await shared();
  const name = `permit_test_${randomBytes(6).toString('hex')}`;
  await sql(server, `CREATE DATABASE ${name} ${options}`);
  onTestFinished(() => sql(server, `DROP DATABASE ${name} WITH (FORCE)`), 60_000);
  return Object.assign(new URL(server), { pathname: name }).href;
}
