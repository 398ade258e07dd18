import { expect, onTestFinished, test, vi } from 'vitest';
import { watchCall } from './watchdog.ts';

/** Lets time pass in tenths of the timeout, and gives when and why the call was ended. */
function watched(each) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let asking = false;
  const extend = vi.fn();
  const watchdog = watchCall({ timeout_ms: 1000, waitsForPerson: () => asking, extend });
  let ms = 0;
  for (; ms < 60_000 && !watchdog.signal.aborted; ms += 100) {
    asking = each(ms) === 'question';
    if (each(ms) === 'progress') watchdog.heardProgress();
    vi.advanceTimersByTime(100);
  }
  watchdog.stop();
  return { ms, cause: watchdog.cause, extensions: extend.mock.calls.length };
}

test('silence ends a call one timeout after its last progress', () => {
  expect(watched(() => {})).toEqual({
    ms: 1000,
    cause: expect.stringContaining('no answer within 1 s'),
    extensions: 0,
  });
  expect(watched((ms) => ms <= 3000 && 'progress').ms).toBe(4000);
});

test('progress without end stops at ten timeouts, not counting the time that a person takes', () => {
  expect(watched(() => 'progress')).toEqual({
    ms: 10_000,
    cause: expect.stringContaining('within 10 s'),
    extensions: 19,
  });
  expect(watched((ms) => (ms < 20_000 ? 'question' : 'progress')).ms).toBe(30_000);
});
