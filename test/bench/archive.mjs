// A long ledger is restarted, verified, rebuilt, archived and dropped. Each step has a process, and so a peak of memory, of its own.
// It needs Linux. node test/bench/archive.mjs [--events 10000000] [--keep FOLDER] [STEP...]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { freePort, scratch, startServer } from './speed/processes.mjs';
import { callOf } from './speed/workload.mjs';

const [CLI, HISTORY] = ['../../dist/cli.js', 'history.mjs'].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { events: { type: 'string', default: '10000000' }, keep: { type: 'string', default: scratch } },
});
const [data, archive, publicKey] = ['data', 'archive', 'key.json'].map((name) => join(values.keep, name));

/** Notes a process's peak of memory for as long as it lives. */
function watch(pid) {
  const seen = { peak_mb: 0 };
  const timer = setInterval(() => {
    try {
      seen.peak_mb = Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024);
    } catch {
      clearInterval(timer);
    }
  }, 20).unref();
  return seen;
}

async function run(...args) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const seen = watch(child.pid);
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  assert.equal(status, 0, `${args.join(' ')}: ${output}`);
  return { ...seen, output };
}

const permit = (...args) => run(CLI, '--json', '--data', data, ...args);

async function expecting(pattern, ...args) {
  const { output, peak_mb } = await permit(...args);
  assert.match(output, pattern);
  return { peak_mb };
}

/** Starts a server and has it decide a call. It stops once a list shows that all of history is folded. */
async function serve(key) {
  const [started, port] = [performance.now(), await freePort()];
  const args = [CLI, 'serve', '--data', data, '--port', String(port)];
  const server = await startServer(process.execPath, args, { port, health: '/readyz', stderr: 'ignore' });
  const seen = watch(server.pid);
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const send = (query, options) => fetch(`http://127.0.0.1:${port}/v1/calls${query}`, { headers, ...options });
  const { call, allowed } = callOf(1000);
  const { decision } = await (await send('', { method: 'POST', body: JSON.stringify(call) })).json();
  assert.equal(decision, allowed ? 'allow' : 'deny');
  const first_answer_s = Number(((performance.now() - started) / 1000).toFixed(2));
  // A request gives up after five minutes.
  while (!(await send('?limit=1').catch(() => {}))?.ok) process.kill(server.pid, 0);
  await server.stop();
  return { ...seen, first_answer_s };
}

function megabytes(path) {
  if (!existsSync(path)) return 0;
  const names = statSync(path).isDirectory() ? readdirSync(path, { recursive: true }) : [''];
  return Math.round(names.reduce((sum, name) => sum + statSync(join(path, name)).size, 0) / 1e6);
}

if (!existsSync(data)) await run(HISTORY, 'fill', data, values.events);
writeFileSync(publicKey, (await permit('public-key')).output);
const { key } = JSON.parse((await permit('keys', 'create', randomUUID(), '--as', 'admin')).output);

const STEPS = {
  restart: () => serve(key),
  verify: () => expecting(/"verified":true/, 'verify'),
  rebuild: () => expecting(/"old":"same"/, 'rebuild'),
  archive: () => expecting(/"archived":[1-9]/, 'archive', archive, '--before', '0s'),
  'verify-archive': () => expecting(/"verified":true/, 'verify', archive, '--public-key', publicKey),
  'new-node': () => rmSync(join(data, 'projections'), { recursive: true }) ?? serve(key),
  drop: () => expecting(/"dropped_through":[1-9]/, 'archive', archive, '--drop-before', '0s'),
};
const ALL = 'restart verify rebuild archive restart verify verify-archive new-node rebuild archive drop';

for (const step of positionals.length > 0 ? positionals : ALL.split(' ')) {
  const started = performance.now();
  const figures = await STEPS[step]();
  const seconds = Number(((performance.now() - started) / 1000).toFixed(1));
  const [log, vault, projections] = ['log.db', 'vault.db', 'projections'].map((name) => megabytes(join(data, name)));
  console.log(
    JSON.stringify({ step, seconds, ...figures, disk_mb: { log, vault, projections, archive: megabytes(archive) } }),
  );
}
