import { expect, onTestFinished, test, vi } from 'vitest';
import { withProgress } from './progress.ts';

async function drawn(isTTY, step_ms) {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const writes = [];
  const work = async (report) => {
    for (const done of [1, 2, 3, 4]) {
      vi.advanceTimersByTime(step_ms);
      report(done, 4);
    }
  };
  await withProgress('Reading', work, { isTTY, write: (text) => writes.push(text) });
  return writes.map((text) => text.replaceAll('\r', '').replace('\x1b[K', ''));
}

test('long work shows its progress on a terminal, and clears it', async () => {
  expect(await drawn(true, 300)).toEqual(['Reading: 50%', 'Reading: 75%', 'Reading: 100%', '']);
});

test('quick work shows none, and neither does a pipe', async () => {
  expect(await drawn(true, 10)).toEqual([]);
  expect(await drawn(false, 300)).toEqual([]);
});
