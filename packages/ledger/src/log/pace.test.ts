import { expect, onTestFinished, test, vi } from 'vitest';
import { paced } from './pace.ts';

const clock = vi.hoisted(() => ({ now_ms: 0 }));
vi.mock('node:timers/promises', () => ({
  setTimeout: async (ms) => {
    clock.now_ms += ms;
  },
}));

/** The pause that follows one step of this length. */
async function pauseAfter(step_ms, utilization) {
  onTestFinished(() => void vi.restoreAllMocks());
  vi.spyOn(performance, 'now').mockImplementation(() => clock.now_ms);
  vi.spyOn(performance, 'eventLoopUtilization').mockReturnValue({ utilization });
  const stepped_ms = clock.now_ms + step_ms;
  async function* steps() {
    clock.now_ms = stepped_ms;
    yield;
  }
  await paced(steps(), 20).next();
  return clock.now_ms - stepped_ms;
}

test('background work rests only while the thread is busy', async () => {
  expect([await pauseAfter(4, 0.1), await pauseAfter(4, 0.9)]).toEqual([20, 220]);
});

test('a step that waited for the store, or behind other tenants, does not put off every check for minutes', async () => {
  expect(await pauseAfter(5000, 0.9)).toBeLessThan(2000);
});
