import { replayPlan } from '@permit/ledger';
import { expect, test } from 'vitest';
import { payCard, payment, payTool, tool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';
import { differencesIn, historyOf } from '../support/replay-log.ts';

const pay = (more) => payTool({ repeatable: true, ...more });
const card = (more) => payCard({ id: 'k', limit: { amount: { max: 100, per: 'day' } }, ...more });
const above = (amount, more) => ({ guardrail: 'large', when: { above: { amount } }, then: 'deny', ...more });

async function bank() {
  const world = memoryLedger();
  await world.define(pay());
  await world.grant(card());
  const plan = async (documents, prune) => {
    const planned = await world.admin.plan({ documents, prune });
    const calls = [];
    await replayPlan(
      historyOf(world.ledger.parts),
      planned,
      ({ call, replayed }) => void calls.push([call, replayed.reason]),
    );
    return { ...planned, calls };
  };
  const spend = async (...amounts) => {
    for (const amount of amounts) await world.admin.call(payment({ amount }, { id: `c${amount}` }));
  };
  return {
    ...world,
    plan,
    spend,
    replace: async (more) => (await world.admin.grant([card(more)], { replace: true }))[0],
  };
}

test('a replaced card keeps what it has spent and its delegates, and an unchanged one changes nothing', async () => {
  const { grant, reason, replace, clock, ledger } = await bank();
  await grant(payCard({ subject: 'helper', parent: 'k' }));
  await reason(payment({ amount: 80 }));
  clock.pass('1h');
  expect((await replace()).changed).toBe(false);
  expect(
    (await replace({ limit: { amount: { max: 90, per: 'day' } }, requires_human_above: { amount: 5 } })).changed,
  ).toBe(true);
  const helper = (amount) => reason(payment({ amount }, { subject: 'helper' }));
  expect([await helper(11), await helper(10), await helper(5)]).toEqual([
    'limit_exceeded',
    'approval_required',
    'allowed',
  ]);
  expect(await differencesIn(ledger.parts)).toEqual([]);
});

test('a limit that is taken away and put back finds what was spent', async () => {
  const { reason, replace } = await bank();
  await reason(payment({ amount: 80 }));
  await replace({ limit: { calls: 9 } });
  await reason(payment({ amount: 1 }));
  await replace();
  expect(await reason(payment({ amount: 21 }))).toBe('limit_exceeded');
});

test('a replacement is refused where it would lose track of spending, or bring a card back', async () => {
  const { admin, grant, key, replace } = await bank();
  await grant(payCard({ id: 'top' }));
  await grant({ id: 't', actor: 'clerk', purpose: 'pay', request: 'Pay', ttl: '1h' });
  const changes = [
    { subject: 'other' },
    { parent: 'top' },
    { task: 't' },
    { limit: { amount: 100 } },
    { decision: 'deny' },
  ];
  for (const change of changes) await expect(replace(change)).rejects.toMatchObject({ status: 409 });
  await expect(replace({ id: undefined })).rejects.toThrow('id: is required');
  const issuer = await key('issuer', 'issuer');
  await expect(issuer.grant([card({ ttl: '1h' })], { replace: true })).rejects.toMatchObject({ status: 403 });
  await admin.revokeCard('k');
  await expect(replace({ ttl: '1h' })).rejects.toThrow('is revoked');
});

test('rewording a tool stales no card and no approval, and any other change does', async () => {
  const { admin, define, reason, approve, replace } = await bank();
  await replace({ requires_human_for: ['pay'] });
  await approve(await admin.call(payment()));
  const { input } = pay();
  const described = { ...input, title: 'Pay', properties: { ...input.properties, to: { description: 'Whom' } } };
  expect((await define(pay({ description: 'Pays', input: described }))).items[0].result).toBe('reworded');
  expect(await reason(payment())).toBe('allowed');
  await define(pay({ input: { ...input, properties: { ...input.properties, description: {} } } }));
  expect(await reason(payment())).toBe('policy_stale');
});

test('a prune removes only what an earlier one applied', async () => {
  const { admin } = await bank();
  const [mail, role] = [{ tools: [tool('mail', 'send')] }, { role: 'r', allowed: [] }];
  await admin.apply([above(1, { guardrail: 'by-hand' })]);
  await admin.apply([mail, role, above(2), above(3, { guardrail: 'kept' })], { prune: true });
  const { items } = await admin.apply([above(3, { guardrail: 'kept' })], { prune: true });
  expect(items.map(({ name, result }) => `${name} ${result}`)).toEqual([
    'kept unchanged',
    'large removed',
    'r removed',
    'mail removed',
  ]);
  expect((await admin.guardrails()).items.map(({ name }) => name)).toEqual(['by-hand', 'kept']);
  expect((await admin.catalog()).tools.map(({ name }) => name)).toEqual(['pay']);
  await expect(admin.apply([{ tools: [] }], { prune: true })).rejects.toThrow('nothing to apply');
});

test("a plan needs only an auditor's key, and records nothing", async () => {
  const { key, events } = await bank();
  const auditor = await key('ci', 'auditor');
  const before = await events();
  const { items } = await auditor.plan({ documents: [above(5), card({ requires_human_for: ['pay'] })] });
  expect(items).toMatchObject([
    { kind: 'guardrail', result: 'added' },
    { kind: 'card', result: 'changed', fields: ['requires_human_for'] },
  ]);
  expect(await events()).toEqual(before);
});

test('a new guardrail is tried on all of history, and a changed one from when it was applied', async () => {
  const { admin, plan, spend } = await bank();
  await spend(9, 30);
  await admin.apply([above(40)], { prune: true });
  await spend(20, 41);
  const budget = { guardrail: 'total', limit: { amount: 35 }, then: 'deny' };
  expect((await plan([budget])).calls).toEqual([['c30', 'limit_exceeded']]);
  expect((await plan([above(15)])).calls).toEqual([['c20', 'guardrail_denied']]);
  expect((await plan([above(40, { description: 'Too much' })])).calls).toEqual([]);
  expect((await plan([{ tools: [pay()] }], true)).calls).toEqual([['c41', 'allowed']]);
});

test('a planned card is tried under the catalog of each call', async () => {
  const { define, grant, plan, spend } = await bank();
  await spend(60);
  await define(pay({ version: '2' }));
  await grant(card({ id: 'second' }));
  await spend(70, 80);
  const denial = { subject: 'clerk', tools: ['pay'], decision: 'deny', ttl: '1h' };
  expect((await plan([denial])).calls).toHaveLength(3);
  expect((await plan([payCard()])).calls).toEqual([['c80', 'allowed']]);
  expect((await plan([card({ limit: { amount: { max: 50, per: 'day' } } })])).calls[0]).toEqual([
    'c60',
    'limit_exceeded',
  ]);
});

test("to reword a role does not put its present bounds in its earlier ones' place", async () => {
  const { admin, grant, plan } = await bank();
  const role = (scope, owner) => ({ role: 'r', owner, allowed: [{ tool: 'pay', operation: 'send', scope }] });
  await admin.apply([role('account:*')]);
  await grant(payCard({ subject: 'temp', role: 'r' }));
  await admin.call(payment({}, { subject: 'temp' }));
  await admin.apply([role('account:B')]);
  expect(await plan([role('account:B', 'finance')])).toMatchObject({ items: [{ result: 'reworded' }], calls: [] });
});
