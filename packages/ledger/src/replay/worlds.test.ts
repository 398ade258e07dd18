import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';
import { historyOf } from '../../../../test/support/replay-log.ts';
import { replayWith } from './replay.ts';

/** Each finding in a few words. */
async function whatIf({ ledger }, document, { keyring } = ledger.parts) {
  const found = [];
  await replayWith(historyOf(ledger.parts), { documents: [document].flat(), keyring }, (finding) => {
    const { call, type, replayed, missing } = finding;
    found.push(`${call} ${type === 'difference' ? replayed.reason : missing ? `needs ${missing}` : type}`);
  });
  return found;
}

/** Sends each call, and reports success where it is allowed. */
async function play({ admin }, ...calls) {
  for (const call of calls) {
    const answer = await admin.call(call);
    if (answer.decision === 'allow') await admin.report(answer.call, { status: 'succeeded' });
  }
}

async function payments(card, ...amounts) {
  const world = memoryLedger();
  await world.define(payTool());
  await world.grant(payCard({ id: 'c', ...card }));
  await play(world, ...amounts.map((amount, n) => payment({ amount, to: `A${n}` }, { id: `p${n}` })));
  return world;
}

test('budgets are recomputed: a call that is now refused leaves room for a later one', async () => {
  const world = await payments({ limit: { amount: 100 } }, 60, 30, 50);
  expect(await whatIf(world, payCard({ id: 'c', limit: { amount: 70 } }))).toEqual(['p1 limit_exceeded']);
  const others = { resources: ['account:A1', 'account:A2'] };
  expect(await whatIf(world, payCard({ id: 'c', limit: { amount: 100 }, scope: others }))).toEqual([
    'p0 scope_mismatch',
    'p2 allowed',
  ]);
});

test('a card lasts as its replacement says, and a revoke still ends it', async () => {
  const world = memoryLedger();
  await world.grant(logCard({ id: 'c' }));
  for (const id of ['30m', '60m', '90m']) {
    world.clock.pass('30m');
    if (id === '90m') await world.admin.revokeCard('c');
    await play(world, logRead({ id }));
  }
  expect(await whatIf(world, logCard({ id: 'c', ttl: '1d' }))).toEqual(['60m allowed']);
  expect(await whatIf(world, logCard({ id: 'c', ttl: '10m' }))).toEqual(['30m card_expired']);
});

test('a call that never ran has no outcome, and what depends on that is indeterminate', async () => {
  const world = await payments({ limit: { amount: 100 } }, 60, 60, 60, 10);
  expect(await whatIf(world, payCard({ id: 'c', limit: { amount: 150 } }))).toEqual([
    'p1 allowed',
    'p2 needs outcome',
    'p3 needs outcome',
  ]);
  expect(await whatIf(world, payCard({ id: 'c', limit: { amount: 190 } }))).toEqual(['p1 allowed', 'p2 allowed']);
});

test('a review that nobody saw leaves the budget in doubt', async () => {
  const world = await payments({}, 60, 30);
  const card = payCard({ id: 'c', limit: { amount: 80 }, requires_human_above: { amount: 50 } });
  expect(await whatIf(world, card)).toEqual(['p0 approval_required', 'p1 needs approval']);
});

test('a call that no longer needs a person differs once, not again when it was sent back', async () => {
  const world = await payments({ requires_human_for: ['pay'] });
  await world.approve(await world.admin.call(payment({}, { id: 'p' })));
  await play(world, payment({}, { id: 'again' }));
  expect(await whatIf(world, payCard({ id: 'c' }))).toEqual(['p allowed']);
});

test('an owner who was never asked is not presumed to agree', async () => {
  const world = memoryLedger({ askOwners: async () => 'allowed' });
  const catalog = {
    tools: [tool('get', 'ticket.read', { id: 'object:ticket' })],
    objects: { ticket: { url: 'https://desk.example/{id}' } },
  };
  await world.admin.apply([catalog]);
  const manifest = { id: 't', actor: 's', purpose: 'p', resource: 'ticket:1', allow: ['ticket.read'], ttl: '1h' };
  await world.grant(manifest);
  await play(world, ...[1, 2].map((id) => ({ id: `t${id}`, subject: 's', task: 't', tool: 'get', args: { id } })));
  expect(await whatIf(world, { ...manifest, resource: 'ticket:2' })).toEqual(['t1 scope_mismatch', 't2 needs owner']);
});

test('without the keyring, an address is indeterminate only where the digest would decide', async () => {
  const world = memoryLedger();
  await world.define(tool('mail', 'send', { to: 'email' }));
  const card = (...emails) => payCard({ id: 'c', tools: ['mail'], scope: { emails }, limit: { calls: 9 } });
  await world.grant(card('*@a.example', '*@b.example'));
  await play(
    world,
    ...['ann@a', 'bob@a', 'cy@b'].map((to) => ({
      id: to,
      subject: 'clerk',
      tool: 'mail',
      args: { to: `${to}.example` },
    })),
  );
  expect(await whatIf(world, card('ann@a.example'))).toEqual(['bob@a scope_mismatch', 'cy@b scope_mismatch']);
  expect(await whatIf(world, card('ann@a.example'), {})).toEqual([
    'ann@a needs keyring',
    'bob@a needs keyring',
    'cy@b scope_mismatch',
  ]);
});

test('a result that a smaller budget would have withheld is shown', async () => {
  const world = memoryLedger();
  await world.grant(logCard({ id: 'c' }));
  await world.admin.call(logRead({ id: 'r' }));
  await world.admin.report('r', { status: 'succeeded', usage: { bytes: 500 } });
  expect(await whatIf(world, logCard({ id: 'c', limit: { bytes: 100 } }))).toEqual(['r delivery']);
});

test('a draft stands in for the observing card, and a card that replaces nothing is an error', async () => {
  const world = memoryLedger();
  await world.grant(logCard({ scope: {}, otherwise: 'observe', ttl: '1d' }));
  await play(world, logRead());
  world.clock.pass('3h');
  await play(world, logRead());
  const { card } = await world.admin.learn({ subject: 'reader' });
  await play(world, logRead({ id: 'new', resource: '/etc/x' }));
  expect(await whatIf(world, card)).toEqual(['new scope_mismatch']);
  expect(await whatIf(world, { ...card, subject: 'reader' })).toEqual(['new scope_mismatch']);
  await expect(whatIf(world, { ...card, id: 'typo' })).rejects.toThrow('no card typo');
  await expect(whatIf(world, [card, card])).rejects.toThrow('same cards');
  await expect(whatIf(world, { ...card, limits: {} })).rejects.toThrow('limits');
});

test('the same card changes nothing, and any other replays to the end, in any history', async () => {
  const cards = fc.record({
    limit: fc.constantFrom({ amount: 60 }, { calls: 3, amount: 500 }, { amount: { max: 60, per: 'hour' } }),
    requires_human_above: fc.constantFrom(undefined, { amount: 15 }),
    ttl: fc.constantFrom('90m', '7d'),
  });
  const id = fc.constantFrom('a', 'b', 'c', 'd', 'e');
  const step = fc.oneof(
    { weight: 3, arbitrary: fc.tuple(fc.constant('call'), id, fc.constantFrom(10, 30), fc.constantFrom('A1', 'A2')) },
    fc.tuple(fc.constant('report'), id, fc.constantFrom('succeeded', 'failed', 'unknown')),
    fc.tuple(fc.constantFrom('approve', 'approve', 'reject', 'resolve', 'withdraw'), id),
    fc.tuple(fc.constant('pass'), fc.constantFrom('2m', '61m', '-5m')),
  );
  const property = fc.asyncProperty(
    cards,
    cards,
    fc.array(step, { minLength: 15, maxLength: 30 }),
    async (one, other, steps) => {
      const world = await payments(one);
      const { admin, clock } = world;
      for (const [verb, id, value, to] of steps) {
        const act = {
          call: () => admin.call(payment({ amount: value, to }, { id })),
          report: () => admin.report(id, { status: value }),
          approve: async () => world.approve(await admin.getCall(id)),
          reject: () => admin.reject(id),
          withdraw: () => admin.withdraw(id),
          resolve: () => admin.resolve(id, { status: 'succeeded' }),
          pass: async () => clock.pass(id),
        };
        await act[verb]().catch((error) => expect(error.status).toBeLessThan(500));
      }
      expect(await whatIf(world, payCard({ id: 'c', ...one }))).toEqual([]);
      await whatIf(world, payCard({ id: 'c', ...other }));
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 60 });
}, 180_000);
