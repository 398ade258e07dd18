// What a sweep of the vault does to decisions. Calls arrive at 200 a second, and one in ten waits for a person, so its payload is
// written to the vault. Half of the vault is then erased. Usage: node test/bench/erasure.mjs [ENTRIES] [STORE_URL]
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../../dist/index.js';

const TARGET = 2;
const GAP_MS = 5;
const [entries, store] = [Number(process.argv[2] ?? 20_000), process.argv[3]];
const data = mkdtempSync(join(tmpdir(), 'permit-bench-'));
const permit = await connect({ data, store });

let reviews = 0;
/** A subject may have 1,000 calls under review. */
const SUBJECTS = 500;
const read = () => permit.call({ subject: 's0', tool: 'read', operation: 'read', resource: 'row:1' });
const review = () => {
  const args = { body: randomBytes(2048).toString('hex') };
  return permit.call({ subject: `s${reviews++ % SUBJECTS}`, tool: 'send', operation: 'send', resource: 'row:1', args });
};

async function fill(count) {
  for (let done = 0; done < count; done += 100) await Promise.all(Array.from({ length: 100 }, review));
}

/** A call's time runs from when it was due, so a stall counts for every call that it holds up. */
async function during(work) {
  const start = performance.now();
  const calls = [];
  const timer = setInterval(() => {
    while (start + calls.length * GAP_MS < performance.now()) {
      const due = start + calls.length * GAP_MS;
      calls.push(
        (calls.length % 10 === 0 ? review() : read()).then(({ decision }) =>
          decision === 'deny' ? Infinity : performance.now() - due,
        ),
      );
    }
  }, 1);
  await work();
  clearInterval(timer);
  const times = (await Promise.all(calls)).sort((one, other) => one - other);
  return {
    seconds: (performance.now() - start) / 1000,
    p99: times[Math.floor(times.length * 0.99)],
    max: times.at(-1),
  };
}

try {
  const card = { tools: ['read', 'send'], operations: ['read', 'send'], scope: { resources: ['row:*'] }, ttl: '1h' };
  await permit.grant(
    Array.from({ length: SUBJECTS }, (_, n) => ({
      ...card,
      subject: `s${n}`,
      limit: { calls: 1e9 },
      requires_human_for: ['send'],
    })),
  );
  await fill(entries / 2);
  const half_ms = Date.now();
  await fill(entries / 2);
  await during(() => sleep(1000));
  const before = await during(() => sleep(4000));
  const sweep = await during(async () => {
    const { erased } = await permit.setRetention({ period: `${Date.now() - half_ms}ms` });
    await permit.setRetention({ period: '30d' });
    console.log(`erased ${erased} entries of 4 KiB`);
    // On PostgreSQL the tables are rewritten a second after the last erasure.
    if (store) await sleep(4000);
  });
  for (const [name, { seconds, p99, max }] of Object.entries({ before, sweep }))
    console.log(`${name.padEnd(7)} ${seconds.toFixed(1)} s  p99 ${p99.toFixed(1)} ms  slowest ${max.toFixed(1)} ms`);
  console.log(`p99 during the sweep: ${(sweep.p99 / before.p99).toFixed(2)}x`);
  if (sweep.p99 > TARGET * before.p99) process.exitCode = 1;
} finally {
  await permit.close();
  rmSync(data, { recursive: true });
}
