import { replay } from '@permit/ledger';
import { expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';

const STRANGERS = [
  ['an executor that did not send it', 'executor', {}, (api, call, outcome) => api.report(call, outcome)],
  [
    'a reporter for other tools',
    'reporter',
    { tools: ['other'] },
    (api, call, outcome) => api.receipt({ call, ...outcome }),
  ],
];

test.each(STRANGERS)('word of a call from %s is refused, recorded and without effect', async (_, kind, more, tell) => {
  const { admin, define, grant, key, clock, reason, events } = memoryLedger();
  await define(payTool());
  const { id } = await grant(payCard());
  const sender = await key('sender', 'executor');
  const stranger = await key('stranger', kind, more);
  const { call } = await sender.call(payment());

  await expect(tell(stranger, call, { status: 'failed' })).rejects.toMatchObject({ status: 403 });
  expect(await admin.getCall(call)).toMatchObject({ state: 'started', flagged: true, evidence: [] });
  clock.pass('90s');
  const inflated = { status: 'succeeded', usage: { amount: 900 } };
  await expect(tell(stranger, call, inflated)).rejects.toMatchObject({ status: 403 });

  expect((await admin.getCall(call)).state).toBe('unknown');
  expect((await admin.getCard(id)).used.amount).toBe(10);
  expect(await reason(payment())).toBe('outcome_pending');
  const flagged = { by: 'key:stranger', call, flag: 'unauthorized' };
  expect((await admin.events({ flagged: true })).items).toMatchObject([flagged, flagged]);

  const log = await events();
  const findings = [];
  async function* history() {
    yield { events: log, head: { seq: log.length } };
  }
  await replay(history(), (finding) => void findings.push(finding));
  expect(findings.filter(({ type }) => type !== 'unknown')).toEqual([]);
});

test("a stranger's report does not take the place of the executor's own", async () => {
  const { grant, key } = memoryLedger();
  await grant(logCard({ limit: { bytes: 10 } }));
  const sender = await key('sender', 'executor');
  const { call } = await sender.call(logRead());
  const stranger = await key('stranger', 'executor');
  await expect(stranger.report(call, { status: 'succeeded', usage: { bytes: 99 } })).rejects.toThrow('Only the');
  const answer = await sender.report(call, { status: 'succeeded', usage: { bytes: 5 } });
  expect(answer).toMatchObject({ state: 'succeeded', deliver: true });
});
