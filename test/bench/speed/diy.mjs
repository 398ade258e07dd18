import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../../infra/workspace.mjs';
import { freePort, startServer } from './processes.mjs';
import { BYTES, callOf } from './workload.mjs';

let url;

/** One private PostgreSQL for the whole run, with its default of a sync at each commit. */
function postgres() {
  const run = (...args) => execFileSync(join(root, 'infra/postgres.sh'), args, { encoding: 'utf8' }).trim();
  const folder = mkdtempSync(join(tmpdir(), 'permit-bench-postgres-'));
  process.on('exit', () => run('remove', folder));
  return run('start', folder);
}

export async function serveDiy() {
  url ??= postgres();
  const port = await freePort();
  // Without this flag, Cedar's WebAssembly can crash Node 20.
  const args = ['--no-turbo-inline-js-wasm-calls', join(root, 'test/bench/speed/diy-server.mjs'), url, String(port)];
  const outcome = JSON.stringify({ status: 'succeeded', usage: { bytes: BYTES } });
  return {
    ...(await startServer(process.execPath, args, { port, health: '/health' })),
    async pair(connection) {
      const { call, allowed } = callOf(1000);
      assert.equal(await connection.post('/calls', JSON.stringify(call)), `{"allowed":${allowed}}`);
      if (allowed) await connection.post(`/calls/${call.id}/outcome`, outcome);
      return 1;
    },
  };
}
