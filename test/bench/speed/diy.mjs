import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../../infra/workspace.mjs';
import { freePort, startServer } from './processes.mjs';
import { BYTES, callOf } from './workload.mjs';

const postgres = (...args) => execFileSync(join(root, 'infra/postgres.sh'), args, { encoding: 'utf8' }).trim();
let cluster;

/** One private PostgreSQL, with its default of a sync at each commit, and more cache than the tests give theirs. */
function createCluster() {
  const folder = mkdtempSync(join(tmpdir(), 'permit-bench-postgres-'));
  process.on('exit', () => postgres('remove', folder));
  postgres('start', folder);
  postgres('stop', folder);
  appendFileSync(join(folder, 'data/postgresql.conf'), 'shared_buffers = 256MB\n');
  return folder;
}

export async function serveDiy() {
  cluster ??= createCluster();
  const url = postgres('start', cluster);
  const port = await freePort();
  // Without this flag, Cedar's WebAssembly can crash Node 20.
  const args = ['--no-turbo-inline-js-wasm-calls', join(root, 'test/bench/speed/diy-server.mjs'), url, String(port)];
  const outcome = JSON.stringify({ status: 'succeeded', usage: { bytes: BYTES } });
  const server = await startServer(process.execPath, args, { port, health: '/health' });
  return {
    port,
    /** PostgreSQL too, or its vacuum and its checkpoint would fall into the next contender's time. */
    async stop() {
      await server.stop();
      postgres('stop', cluster);
    },
    async pair(connection) {
      const { call, allowed } = callOf(1000);
      assert.equal(await connection.post('/calls', JSON.stringify(call)), `{"allowed":${allowed}}`);
      if (allowed) assert.equal(await connection.post(`/calls/${call.id}/outcome`, outcome), '{"deliver":true}');
      return 1;
    },
  };
}
