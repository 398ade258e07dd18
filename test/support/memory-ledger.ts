import { durationMs, everyItem } from '@permit/contracts';
import { Ledger, systemRuntime } from '@permit/ledger';
import { onTestFinished } from 'vitest';

export const START = '2027-03-01T12:00:00.000Z';

/** The real ledger on a store in memory, with a clock that moves only when told. It closes with the test. */
export function memoryLedger(parts = {}) {
  const clock = {
    now_ms: Date.parse(START),
    /** `-1h` steps back. */
    pass(duration) {
      clock.now_ms += duration.startsWith('-') ? -durationMs(duration.slice(1)) : durationMs(duration);
    },
  };
  const ledger = Ledger.inMemory({ runtime: { ...systemRuntime, now: () => clock.now_ms }, ...parts });
  onTestFinished(() => ledger.close());
  const admin = ledger.local();
  return {
    ledger,
    clock,
    admin,
    grant: async (document) => (await admin.grant([document]))[0],
    define: (...tools) => admin.apply([{ tools }]),
    /** The reason of a call's answer: `allowed`, or why not. */
    reason: async (call) => (await admin.call(call)).reason,
    approve: (review) => admin.approve(review.call, { digest: review.digest }),
    /** The session of a new key. */
    key: async (name, kind, more = {}) =>
      ledger.as(ledger.credentialOf((await admin.createKey({ name, kind, ...more })).key)),
    events: () => allEvents(admin),
  };
}

export async function allEvents(api) {
  const events = [];
  for await (const event of everyItem((after) => api.events({ after, limit: 1000 }))) events.push(event);
  return events;
}
