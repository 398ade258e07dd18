import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Trailer } from './trailer.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function trailing(eventsPerLook) {
  const seen = { looks: 0, folded: 100, eventsPerLook };
  const trailer = new Trailer(async () => {
    seen.looks++;
    seen.folded += seen.eventsPerLook;
    trailer.heed(seen.folded);
  });
  trailer.heed(seen.folded);
  return { seen, trailer };
}

test('it looks for as long as another node is busy, and then leaves the store alone', async () => {
  const { seen } = trailing(10);
  await vi.advanceTimersByTimeAsync(5000);
  expect(seen.looks).toBe(1000);
  seen.eventsPerLook = 0;
  await vi.advanceTimersByTimeAsync(1000);
  expect(vi.getTimerCount()).toBe(0);
});

test('a trickle from another node never adds up to a start', async () => {
  let looks = 0;
  const trailer = new Trailer(async () => void looks++);
  for (let folded = 0; folded < 1000; folded += 10) {
    trailer.heed(folded);
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(looks).toBe(0);
});

test('it does not start for a few events, nor go on once it is stopped', () => {
  new Trailer(async () => {}).heed(99);
  const { trailer } = trailing(10);
  trailer.stop();
  trailer.heed(1000);
  expect(vi.getTimerCount()).toBe(0);
});
