import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { deleteEvents } from '../../../test/support/damage.ts';
import { deployment } from '../../../test/support/deployment.ts';
import { allowPaying, destination, endless, hang, says } from '../../../test/support/destination.ts';
import { logCard, logRead, payCard, payment } from '../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { eventually } from '../../../test/support/sandbox.ts';
import { Reconciler } from './reconciler.ts';

/** A payment that was allowed and never reported. Its deadline is 90 seconds on. */
async function silent(receipts, tool) {
  const world = memoryLedger();
  const { admin, ledger, clock } = world;
  const bank = await destination(receipts && { receipts });
  await allowPaying(admin, bank, tool);
  const { call } = await admin.call(payment());
  const reconciler = new Reconciler(ledger);
  return {
    ...world,
    bank,
    call,
    doubt: () => admin.report(call, { status: 'unknown' }),
    used: async () => (await admin.getCard('pay')).used.amount,
    /** Lets time pass and the reconciler work, and gives the call. */
    async after(duration, worker = reconciler) {
      clock.pass(duration);
      await worker.runOnce();
      return admin.getCall(call);
    },
  };
}

describe('the reconciler', () => {
  test('turns silence into unknown at the deadline, settles it by receipt, and runs nothing', async () => {
    const { after, bank, reason, used } = await silent();
    expect((await after('89s')).evidence).toEqual([]);
    expect((await after('1s')).evidence).toMatchObject([{ source: 'deadline', status: 'unknown' }]);
    expect(await after('0s')).toMatchObject({
      state: 'succeeded',
      evidence: [{}, { source: 'probe', receipt: 'r-1' }],
    });
    expect([await reason(payment()), await used()]).toEqual(['already_done', 10]);
    await after('1d');
    expect([bank.seen.run.length, bank.seen.receipts.length]).toEqual([0, 1]);
  });

  test('records a silent read as errored, and what else time has ended', async () => {
    const { admin, grant, after, events } = await silent();
    await grant(logCard());
    await grant(payCard({ subject: 'junior', requires_human_for: ['send'] }));
    const read = await admin.call(logRead());
    await admin.call(payment({}, { subject: 'junior' }));
    await after('1h');
    expect((await admin.getCall(read.call)).evidence).toMatchObject([{ source: 'deadline', status: 'errored' }]);
    expect((await events()).map(({ type }) => type)).toEqual(
      expect.arrayContaining(['card.expired', 'review.expired']),
    );
  });

  test('does not search a busy tenant with nothing due, and misses no deadline for that, from whichever node', async () => {
    const { ledger, admin, clock, grant, after, events } = await silent();
    const other = memoryLedger(ledger.parts).admin;
    await grant(logCard());
    await after('0s');
    await after('90s');
    await after('0s');
    await after('0s');
    const search = vi.spyOn(ledger.tenant('default'), 'search');
    for (const node of [admin, other]) {
      const { call } = await node.call(logRead());
      await after('89s');
      expect(search).not.toHaveBeenCalled();
      await after('1s');
      expect((await events()).at(-1)).toMatchObject({
        call,
        source: 'deadline',
        at: new Date(clock.now_ms).toISOString(),
      });
      await after('0s');
      search.mockClear();
    }
  });

  test('among many tenants opens only those that have something due', async () => {
    const { node } = deployment();
    const before = await node();
    for (let n = 0; n < 40; n++) await before.ledger.local(`t${n}`).grant([logCard({ ttl: n === 7 ? '1m' : '9h' })]);
    await before.ledger.close();
    const { ledger } = await node('a', { runtime: { ...before.ledger.runtime, now: () => Date.now() + 3_600_000 } });
    await new Reconciler(ledger).runOnce();
    expect(ledger.tenants.map(({ name }) => name)).toEqual(['t7']);
    expect((await ledger.local('t7').events({})).items.at(-1).type).toBe('card.expired');
  });

  test('stops a tenant with nothing due whose log was cut, without waiting for a request', async () => {
    const { data, node } = deployment();
    const { ledger, admin } = await node('a');
    await admin.grant([logCard()]);
    const { seq } = await admin.call(logRead());
    const reconciler = new Reconciler(ledger);
    for (let round = 0; round < 2; round++) {
      await admin.call(logRead());
      await reconciler.runOnce();
    }
    deleteEvents(data, seq + 1);
    await reconciler.runOnce();
    expect(ledger.tallyOf('default').stopped).toBe(true);
  });

  test('doubles its wait between probes, and a new one carries on from the log', async () => {
    const { after, doubt, ledger, bank } = await silent(says(200, { status: 'pending' }));
    await doubt();
    const counts = [];
    for (let second = 0; second < 16; second++) {
      await after(second === 0 ? '0s' : '1s', new Reconciler(ledger));
      counts.push(bank.seen.receipts.length);
    }
    expect(counts).toEqual([1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5]);
  });

  test.each([200, 404])('believes "absent" in a %i only after the deadline', async (status) => {
    const { after, doubt, reason, used } = await silent(says(status, { status: 'absent' }));
    await doubt();
    expect(await after('0s')).toMatchObject({ state: 'unknown', probes: { last: 'absent' } });
    expect((await after('89s')).state).toBe('unknown');
    expect([await reason(payment()), await used()]).toEqual(['outcome_pending', 10]);
    expect((await after('1s')).state).toBe('failed');
    expect([await used(), await reason(payment())]).toEqual([0, 'allowed']);
  });

  test('does not believe "absent" while the token of the run is still good', async () => {
    const { admin, clock, bank, after } = await silent(says(200, { status: 'absent' }));
    bank.run = says(504);
    clock.pass('100ms');
    const { call } = await admin.run(payment({ to: 'B2' }));
    await after('90s');
    expect((await admin.getCall(call)).state).toBe('unknown');
    await after('900ms');
    expect((await admin.getCall(call)).state).toBe('failed');
  });

  test.each([
    ['a bare 404', says(404)],
    ['an error that says absent', says(500, { status: 'absent' })],
    ['a 404 that says failed', says(404, { status: 'failed' })],
    ['a page', ({ response }) => response.end('<html>')],
    ['a redirect', says(302, {}, { location: '/receipts/other' })],
    ['an answer without end', endless],
  ])('takes %s as no answer', async (_, receipts) => {
    const { after, doubt, bank } = await silent(receipts);
    await doubt();
    expect(await after('2m')).toMatchObject({ state: 'unknown', probes: { count: 1, last: 'no_answer' } });
    expect(bank.seen.receipts).toHaveLength(1);
  });

  test('leaves to a person what a day of asking did not prove', async () => {
    const { after, doubt, bank, admin, call, reason, used } = await silent(says(503));
    await doubt();
    for (let hour = 0; hour < 40; hour++) await after('1h');
    expect((await admin.getCall(call)).probes).toEqual({ count: 36, last: 'no_answer' });
    expect([bank.seen.receipts.length, await reason(payment())]).toEqual([36, 'outcome_pending']);
    await admin.resolve(call, { status: 'failed' });
    expect([await used(), await reason(payment())]).toEqual([0, 'allowed']);
  });

  test('asks nobody about a tool that has no receipt URL', async () => {
    const { after, bank } = await silent(undefined, { receipt: undefined });
    await after('90s');
    expect([(await after('1h')).state, bank.seen.receipts]).toEqual(['unknown', []]);
  });

  test('may run twice at once, and each step is recorded once', async () => {
    const { ledger, clock, events, bank, used } = await silent(says(200, { status: 'pending' }));
    const both = () => Promise.all([1, 2].map(() => new Reconciler(ledger).runOnce()));
    clock.pass('90s');
    await both();
    await both();
    const steps = (await events()).filter(({ by }) => by === 'system').map(({ type }) => type);
    expect(steps).toEqual(['evidence.recorded', 'call.probed']);
    bank.receipts = says(200, { status: 'succeeded' });
    clock.pass('1s');
    await both();
    expect([await used(), (await events()).filter(({ flag }) => flag)]).toEqual([10, []]);
  });

  test('lets no backlog at a dead destination hold up another', async () => {
    const { admin, ledger, clock, bank, grant, define } = await silent(hang);
    await Promise.all(Array.from({ length: 4100 }, (_, index) => admin.call(payment({ to: index, amount: 0 }))));
    const alive = await destination();
    await define(alive.tool({ name: 'refund' }));
    await grant(payCard({ tools: ['refund'] }));
    const reconciler = new Reconciler(ledger);
    onTestFinished(async () => {
      const stopped = reconciler.stop();
      bank.close();
      await stopped;
    });
    clock.pass('90s');
    reconciler.start();
    await eventually('the whole backlog', async () => {
      const [newest] = (await admin.calls({ order: 'newest', limit: 1 })).items;
      return newest.evidence.length > 0 && bank.seen.receipts.length > 0;
    });

    clock.pass('1s');
    const { call } = await admin.call(payment({}, { tool: 'refund' }));
    await admin.report(call, { status: 'unknown' });
    expect((await admin.getCall(call, { wait: '30s' })).state).toBe('succeeded');
  });
});
