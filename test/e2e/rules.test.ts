import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@permit/client';
import { Draft, decideCall, evolve } from '@permit/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ROOT, Sandbox } from '../support/sandbox.ts';

const sample = (name) => join(ROOT, 'test/fixtures/rules-1', name);

test('a log of rules 1 replays with no difference', async () => {
  const summary = await new Sandbox().ok('replay', sample('export.jsonl'), '--public-key', sample('public-key.json'));
  expect(summary).toMatchObject({ calls: 21, differences: 0 });
});

test("today's rules would have decided these of its calls otherwise", () => {
  const events = readFileSync(sample('export.jsonl'), 'utf8').trim().split('\n').slice(0, -1);
  const state = new Draft();
  const otherwise = {};
  for (const event of events.map((line) => JSON.parse(line))) {
    const attempt = { view: state, facts: event.facts, by: event.by, now_ms: Date.parse(event.at) };
    const reason = event.facts && decideCall(attempt, event.call).decided.reason;
    if (reason !== event.reason) otherwise[event.call] = `${event.reason} -> ${reason}`;
    evolve(state, event);
  }
  expect(otherwise).toEqual({
    'deny-lifted': 'allowed -> card_not_allowed',
    'window-stuck': 'limit_exceeded -> allowed',
    revived: 'allowed -> card_expired',
    loosened: 'allowed -> approval_required',
    'rejected-again': 'allowed -> approval_rejected',
    'other-form': 'allowed -> card_not_allowed',
    'past-the-deny': 'allowed -> card_not_allowed',
    'by-old-key': 'allowed -> approval_required',
    held: 'outcome_pending -> already_done',
  });
});

test('its cards, approvals, rejections and holds go on under the new rules', async () => {
  const box = new Sandbox();
  cpSync(sample('data'), box.data, { recursive: true });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2027-01-01T00:10:00Z') });
  onTestFinished(() => vi.useRealTimers());
  const permit = await connect({ data: box.data });
  const pay = async (to, amount, more) =>
    (await permit.call({ subject: 'clerk', tool: 'pay', args: { to, amount }, ...more })).reason;
  try {
    expect(await pay('N', 1)).toBe('allowed');
    expect(await pay('P', 300, { task: 'task-1' })).toBe('allowed');
    await permit.approve('waiting', { digest: (await permit.getCall('waiting')).digest });
    expect(await pay('W', 300)).toBe('allowed');
    expect(await pay('R', 300, { task: 'task-1' })).toBe('approval_rejected');
    expect(await pay('U', 7)).toBe('outcome_pending');
    await permit.resolve('unknown', { status: 'succeeded' });
    expect(await pay('U', 7, { task: 'task-1', usage: { amount: 7 } })).toBe('already_done');
    expect(await pay('T', 5000, { task: 'task-1' })).toBe('approval_required');
    expect(await pay('C', 1, { subject: 'lifted' })).toBe('card_not_allowed');
    expect((await permit.getCard('strict')).used.amount).toBe(611);
  } finally {
    await permit.close();
  }
  expect((await box.ok('replay')).differences).toBe(0);
});
