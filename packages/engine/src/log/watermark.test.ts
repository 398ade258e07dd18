import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextRound } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { randomOf } from '../../../../test/simulation/scheduler.ts';
import { LastWriter } from './last-writer.ts';
import { Watermark } from './watermark.ts';

const TENANTS = ['a', 'b', 'c'];
const at = (seq) => ({ seq, hash: `hash ${seq}`, seal: `seal ${seq}` });

/** Each stands for a process, with a watermark for each tenant. */
function processesOn(count) {
  const folder = mkdtempSync(join(tmpdir(), 'permit-watermark-'));
  const processes = Array.from({ length: count }, () => {
    const lastWriter = new LastWriter(folder);
    return { lastWriter, watermarks: TENANTS.map((name) => new Watermark(join(folder, `${name}.json`), lastWriter)) };
  });
  onTestFinished(() => {
    for (const watermark of processes.flatMap(({ watermarks }) => watermarks)) watermark.close();
    rmSync(folder, { recursive: true });
  });
  return { folder, processes };
}

test.each([1, 2, 3])('what one process has written, every other sees in its next round, seed %i', async (seed) => {
  const { below, pick, chance } = randomOf(seed);
  const { processes } = processesOn(3);
  const written = TENANTS.map(() => ({}));
  for (let seq = 1; seq <= 300; seq++) {
    const [{ lastWriter, watermarks }, tenant] = [pick(processes), below(TENANTS.length)];
    const [watermark, known] = [watermarks[tenant], written[tenant]];
    expect(watermark.recent().position).toEqual(known.position);
    expect(watermark.finding ?? undefined).toEqual(known.finding);
    pick([
      () => {
        known.position = at(seq);
        watermark.appended(new Map(), known.position);
        lastWriter.flush();
      },
      () => {
        known.finding = chance(0.5) ? { seq, what: 'was altered', fingerprint: '' } : undefined;
        watermark.setFinding(known.finding);
      },
      () => {
        known.position = at(1 + below(seq));
        watermark.moveTo(known.position);
      },
      () => watermark.close(),
      () => {},
    ])();
    await nextRound();
  }
});

test.each(['', 'anything else'])('with %j for the last writer, each watermark is read again', async (text) => {
  const { folder, processes } = processesOn(1);
  const [first, second] = processes[0].watermarks;
  first.advance(new Map(), at(1));
  second.advance(new Map(), at(2));
  writeFileSync(join(folder, 'a.json'), readFileSync(join(folder, 'b.json')));
  await nextRound();
  expect(first.recent().position).toEqual(at(1));
  writeFileSync(join(folder, 'last-writer'), text);
  await nextRound();
  expect(first.recent().position).toEqual(at(2));
});
