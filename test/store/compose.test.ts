// Docker's own parser reads the compose file. No engine is needed, and none is asked.

import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ESDB_IMAGE } from '../support/esdb.ts';
import { POSTGRES_IMAGE } from '../support/postgres.ts';
import { ROOT } from '../support/sandbox.ts';

const PROGRAMS = [[join(ROOT, '.cache/compose/bin/docker-compose')], ['docker-compose'], ['docker', 'compose']];
const [program, ...words] =
  PROGRAMS.find(([program, ...words]) => spawnSync(program, [...words, 'version']).status === 0) ?? [];

function servicesOf(...flags) {
  const args = [...words, ...flags, 'config', '--format', 'json'];
  return JSON.parse(execFileSync(program, args, { cwd: ROOT, encoding: 'utf8' })).services;
}

describe.skipIf(!program && process.env.CI !== 'true')('docker-compose.yml', () => {
  test('runs two nodes on EventStoreDB and Kafka, and two on PostgreSQL under a profile', () => {
    expect(Object.keys(servicesOf()).sort()).toEqual(['eventstore', 'kafka', 'keyring', 'ledger-1', 'ledger-2']);
    const services = servicesOf('--profile', 'postgres');
    for (const [nodes, store, image] of [
      ['ledger', 'eventstore', ESDB_IMAGE],
      ['ledger-pg', 'postgres', POSTGRES_IMAGE],
    ]) {
      const [one, two] = [services[`${nodes}-1`], services[`${nodes}-2`]];
      expect(one.environment).toEqual(two.environment);
      expect(new URL(one.environment.PERMIT_STORE).hostname).toBe(store);
      expect(one.depends_on[store].condition).toBe('service_healthy');
      const shared = one.volumes.filter(({ source }) => two.volumes.some((other) => other.source === source));
      expect(shared).toMatchObject([{ source: 'keyring', read_only: true }]);
      expect(services[store].image).toBe(image);
    }
  });

  test('every server is pinned, checked, kept in a volume, and reachable from loopback alone', () => {
    const { keyring: _, ...servers } = servicesOf('--profile', 'postgres');
    for (const { image, build, healthcheck, volumes, ports } of Object.values(servers)) {
      const from = build && readFileSync(join(ROOT, build.dockerfile), 'utf8').match(/(?<=^FROM )\S+/gm);
      for (const name of from ?? [image]) expect(name).toMatch(/:\d+\.\d+/);
      expect(healthcheck.test.length).toBeGreaterThan(1);
      expect(new Set(volumes.map(({ type }) => type))).toEqual(new Set(['volume']));
      expect(ports.map(({ host_ip }) => host_ip)).toEqual(['127.0.0.1']);
    }
  });
});
