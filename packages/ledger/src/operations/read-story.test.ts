import { GATES } from '@permit/contracts';
import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';

const verdicts = ({ gates }) => Object.fromEntries(gates.map(({ gate, verdict }) => [gate, verdict]));

test('a story has the gates, the chain of cards, the approval, the evidence and each attempt', async () => {
  const { admin, define, grant, key, clock } = memoryLedger();
  await define(payTool());
  await grant(payCard({ id: 'root', subject: 'lead', requires_human_for: ['pay'] }));
  await (await key('hr', 'issuer')).grant([payCard({ id: 'child', parent: 'root' })]);
  const review = await admin.call(payment({}, { id: 'p-1' }));
  expect(verdicts(await admin.story('p-1')).approval).toBe('held');
  await (await key('ann', 'approver')).approve('p-1', { digest: review.digest, note: 'Invoice 7' });
  await admin.call(payment({}, { id: 'p-2' }));
  await admin.call(payment({}, { id: 'p-1' }));
  clock.pass('5m');
  await admin.resolve('p-1', { status: 'succeeded', note: 'On the statement' });

  const story = await admin.story('p-2');
  expect(story).toMatchObject({
    id: 'p-1',
    subject: 'clerk',
    state: 'succeeded',
    review: { verdict: 'approved', by: 'key:ann', note: 'Invoice 7' },
    cards: [{ id: 'child', granted_by: 'key:hr' }, { id: 'root' }],
    evidence: [{ source: 'deadline' }, { source: 'person', note: 'On the statement' }],
    attempts: [
      { reason: 'approval_required' },
      { reason: 'allowed', sent_as: 'p-2', repeat: false },
      { reason: 'duplicate_call', repeat: true },
    ],
    truncated: false,
  });
  expect(story.gates.map(({ gate, verdict }) => [gate, verdict])).toEqual(
    Object.keys(GATES).map((gate) => [gate, 'passed']),
  );
  expect(story.events).toHaveLength(6);
  expect(story.payload).toBeUndefined();
});

test('the gates after a refusal were not reached, and a waived scope says so', async () => {
  const { admin, grant } = memoryLedger();
  await grant(logCard());
  await grant(logCard({ subject: 'watched', otherwise: 'observe' }));
  await grant(logCard({ id: 'ban', subject: 'banned', decision: 'deny' }));
  for (const subject of ['reader', 'watched', 'banned'])
    await admin.call(logRead({ id: subject, subject, resource: '/etc/x' }));
  expect(verdicts(await admin.story('reader'))).toMatchObject({
    effect: 'passed',
    object: 'refused',
    result: 'not_reached',
  });
  expect(verdicts(await admin.story('watched'))).toMatchObject({ object: 'waived', approval: 'passed' });
  expect(await admin.story('banned')).toMatchObject({ cards: [{ id: 'ban', decision: 'deny' }] });
});

test('an approved call that was then refused shows that refusal', async () => {
  const { admin, grant, approve } = memoryLedger();
  await grant(logCard({ id: 'c', requires_human_for: ['read'] }));
  await approve(await admin.call(logRead({ id: 'r' })));
  await admin.revokeCard('c');
  await admin.call(logRead({ id: 'r' }));
  expect((await admin.story('r')).gates).toContainEqual(
    expect.objectContaining({ gate: 'card', reason: 'card_revoked' }),
  );
});

test('no repeat is lost, however many there are, and only an auditor reads a story', async () => {
  const { admin, grant, key } = memoryLedger();
  await grant(logCard());
  const worker = await key('worker', 'executor');
  await Promise.all(
    Array.from({ length: 100 }, (_, n) => [
      worker.call(logRead({ id: 'r' })),
      worker.call(logRead({ id: `r${n}` })),
    ]).flat(),
  );
  expect((await (await key('audit', 'auditor')).story('r')).attempts).toHaveLength(100);
  await expect(worker.story('r')).rejects.toMatchObject({ status: 403 });
  await expect(admin.story('none')).rejects.toMatchObject({ status: 404 });
});
