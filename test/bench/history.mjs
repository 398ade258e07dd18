// Verify and rebuild on a long log, each against only reading and parsing the same events.
// node test/bench/history.mjs [--events 1000000] [--rounds 3] [--keep FOLDER]
import { spawnSync } from 'node:child_process';
import { createReadStream, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { BYTES, callOf, cardsOf } from './speed/workload.mjs';

const SELF = fileURLToPath(import.meta.url);
const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const CARDS = 1000;
/** Calls in flight at once, and so the size of a batch. */
const TOGETHER = 64;
const TELL_USAGE = `data:text/javascript,import{writeSync}from'node:fs';import{isMainThread}from'node:worker_threads';
  if(isMainThread)process.on('exit',()=>writeSync(3,JSON.stringify(process.resourceUsage())))`;

/** What the benchmark runs in processes of their own, so that each has its own peak of memory. */
const STEPS = {
  async fill(data, events) {
    const { connect } = await import('../../dist/index.js');
    const permit = await connect({ data });
    for (let from = 0; from < CARDS; from += 250) await permit.grant(cardsOf(250, from));
    for (let count = CARDS; count < Number(events); ) {
      const answers = await Promise.all(Array.from({ length: TOGETHER }, () => permit.call(callOf(CARDS).call)));
      const allowed = answers.filter(({ decision }) => decision === 'allow');
      await Promise.all(
        allowed.map(({ call }) => permit.report(call, { status: 'succeeded', usage: { bytes: BYTES } })),
      );
      count += answers.length + allowed.length;
    }
    await permit.close();
  },
  async 'parse-log'(data) {
    const { default: Sqlite } = await import('better-sqlite3');
    const page = new Sqlite(join(data, 'log.db')).prepare('SELECT id, text FROM events WHERE id > ? LIMIT 1000').raw();
    for (let rows = page.all(0); rows.length > 0; rows = page.all(rows.at(-1)[0])) {
      for (const [, text] of rows) JSON.parse(text);
    }
  },
  async 'parse-file'(path) {
    let rest = '';
    for await (const chunk of createReadStream(path, { encoding: 'utf8', highWaterMark: 256 * 1024 })) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop();
      for (const line of lines) JSON.parse(line);
    }
  },
};

function run(...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PERMIT_')));
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--import', TELL_USAGE, ...args], {
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  });
  if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}: ${output[1]}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  const wall_s = (performance.now() - started) / 1000;
  return { wall_s, cpu_s: (userCPUTime + systemCPUTime) / 1e6, peak_mb: maxRSS / 1024, stdout: output[1] };
}

const median = (values) => values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];

function measure(folder, { events: wanted, rounds }) {
  const [data, file, key] = ['data', 'log.jsonl', 'key.json'].map((name) => join(folder, name));
  const permit = (...args) => run(CLI, '--json', '--data', data, ...args);
  if (!existsSync(data)) run(SELF, 'fill', data, wanted);
  const events = JSON.parse(permit('export', file).stdout).seq;
  writeFileSync(key, permit('public-key').stdout);

  const rebuild = (expected) => {
    const result = permit('rebuild');
    if (JSON.parse(result.stdout).old !== expected) throw new Error(`rebuild said: ${result.stdout}`);
    return result;
  };
  const cases = [
    ['read and parse the export', 0, () => run(SELF, 'parse-file', file)],
    ['verify the export', 0, () => permit('verify', file, '--public-key', key)],
    ['read and parse the log', 2, () => run(SELF, 'parse-log', data)],
    ['verify the ledger', 2, () => permit('verify')],
    ['rebuild, and compare with the old', 2, () => rebuild('same')],
    ['rebuild from nothing', 2, () => rmSync(join(data, 'projections'), { recursive: true }) ?? rebuild('missing')],
  ];
  // Interleaved, so that a change in the machine's load falls on every case alike.
  const results = Array.from({ length: Number(rounds) }, () => cases.map(([, , step]) => step()));

  console.log(`${events} events, Node ${process.version}, ${cpus().length} x ${cpus()[0].model}; medians of ${rounds}`);
  const rows = cases.map(([name, baseline], index) => {
    const of = (figure) => median(results.map((round) => figure(round[index], round[baseline])));
    const row = {
      'events/s': Math.round(of(({ wall_s }) => events / wall_s)),
      'events/CPU s': Math.round(of(({ cpu_s }) => events / cpu_s)),
      'time, x parsing': Number(of((own, base) => own.wall_s / base.wall_s).toFixed(2)),
      'CPU, x parsing': Number(of((own, base) => own.cpu_s / base.cpu_s).toFixed(2)),
      'peak MB': Math.round(Math.max(...results.map((round) => round[index].peak_mb))),
    };
    return [name, row];
  });
  console.table(Object.fromEntries(rows));
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    events: { type: 'string', default: '1000000' },
    rounds: { type: 'string', default: '3' },
    keep: { type: 'string' },
  },
});
if (positionals.length > 0) {
  await STEPS[positionals[0]](...positionals.slice(1));
} else {
  const folder = values.keep ?? mkdtempSync(join(tmpdir(), 'permit-bench-'));
  try {
    measure(folder, values);
  } finally {
    if (!values.keep) rmSync(folder, { recursive: true, force: true });
  }
}
