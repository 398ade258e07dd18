import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { verify } from '@permit/audit';
import { Summaries, systemRuntime } from '@permit/engine';
import { exportLog, readHistory } from '@permit/ledger';
import { archive, rebuild } from '@permit/maintenance';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { expectTwoLeft, filesIn, LATER_MS, replayed, used } from '../support/archives.ts';
import { editEvent } from '../support/damage.ts';
import { NETWORKED, SQLITE } from '../support/engines.ts';
import { logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { allEvents } from '../support/memory-ledger.ts';
import { expectRestricted, restrict } from '../support/restrictions.ts';

const DAY_MS = 86_400_000;

/** A time that lies after every event so far, and before the next. */
async function now() {
  await sleep(2);
  return Date.now();
}

const idsOn = async ({ admin }) => (await admin.calls({})).items.map(({ id }) => id).sort();

describe.each([SQLITE, ...NETWORKED])('in $name', ({ absent, create }) => {
  test.skipIf(absent)('a drop takes the settled calls from every node, and every id and hold stays', async () => {
    const { a, node, path, move, archived } = await used((await create()).url);
    await restrict(a.admin);
    const other = await node('other');
    await other.admin.whoami();
    const { through } = await move();
    const drop_before_ms = await now();
    await a.admin.call(logRead({ id: 'newer', subject: 'nobody' }));
    expect(await move({ drop_before_ms })).toMatchObject({ dropped_through: through });
    expect((await allEvents(a.admin)).at(-1)).toMatchObject({ type: 'archive.dropped', through });
    expect(await verify(archived())).toMatchObject({ verified: true, events: 2 });
    expect(await replayed(archived())).toEqual({ calls: 1, differences: 0 });

    const kept = filesIn(path).map((file) => gunzipSync(readFileSync(file)).toString());
    for await (const text of exportLog(a.admin)) kept.push(text);
    expect(kept.join()).not.toMatch(/telling|"id":"(once|paid)"/);
    const fresh = await node('fresh');
    for (const one of [a, other, fresh]) {
      expect((await one.admin.calls({})).items.map(({ state }) => state).sort()).toEqual([
        'denied',
        'started',
        'unknown',
      ]);
      await expect(one.admin.story('once')).rejects.toMatchObject({ code: 'not_found' });
    }
    await expect(other.admin.report('once', { status: 'failed' })).rejects.toMatchObject({ code: 'not_found' });
    await expectTwoLeft(other);
    await expectRestricted(fresh.admin);
    expect(await rebuild(a.ledger.parts, 'default')).toMatchObject({ old: 'same' });
    expect(await replayed(readHistory(a.admin))).toMatchObject({ differences: 0 });
  });
});

test('a call stays for as long as a kept event needs it, and goes with the next drop', async () => {
  const { a, node, move, archived } = await used();
  await a.admin.apply([{ tools: [payTool()] }]);
  await a.admin.grant([payCard({ requires_human_above: { amount: 90 } })]);
  for (const id of ['blocker', 'held']) await a.admin.call(payment({}, { id }));
  await a.admin.report('blocker', { status: 'succeeded' });
  const big = (id) => payment({ to: 'big', amount: 95 }, { id });
  const { digest } = await a.admin.call(big('asked'));
  await a.admin.call(big('second-id'));
  await a.admin.reject('asked', { digest });
  await a.admin.call(logRead({ id: 'refused', subject: 'nobody' }));
  await move();
  const drop_before_ms = await now();
  await a.admin.report('once', { status: 'failed' });
  expect([await a.reason(payment({}, { id: 'held' })), await a.reason(big('second-id'))]).toEqual([
    'already_done',
    'approval_rejected',
  ]);

  await move({ drop_before_ms });
  expect(await idsOn(await node('b'))).toEqual(['asked', 'blocker', 'held', 'once']);
  expect(await replayed(archived())).toEqual({ calls: 2, differences: 0 });
  await move({ drop_before_ms: LATER_MS });
  const fresh = await node('fresh');
  expect(await idsOn(fresh)).toEqual([]);
  for (const id of ['asked', 'second-id', 'held', 'refused'])
    expect(await fresh.reason(payment({ to: id }, { id }))).toBe('duplicate_call');
  expect(await fresh.reason(big('third-id'))).toBe('approval_rejected');
});

test('a held call that is sent again in the middle of a drop replays as it was decided', async () => {
  const { a, move } = await used();
  await a.admin.apply([{ tools: [payTool()] }]);
  await a.admin.grant([payCard()]);
  for (const id of ['blocker', 'held']) await a.admin.call(payment({}, { id }));
  await a.admin.report('blocker', { status: 'succeeded' });
  await move();

  const { read } = Summaries.prototype;
  const reading = vi.spyOn(Summaries.prototype, 'read');
  onTestFinished(() => reading.mockRestore());
  reading.mockImplementationOnce(async function* (...given) {
    yield* read.apply(this, given);
    await a.admin.call(payment({}, { id: 'held' }));
  });
  await move({ before_ms: undefined, drop_before_ms: LATER_MS });
  expect(await replayed(readHistory(a.admin))).toEqual({ calls: 1, differences: 0 });
});

test('a second id that was used again later keeps the call that it names', async () => {
  const { a, node, move, archived } = await used();
  await a.admin.apply([{ tools: [payTool()] }]);
  await a.admin.grant([payCard({ requires_human_above: { amount: 90 } })]);
  const { digest } = await a.admin.call(payment({ amount: 95 }, { id: 'asked' }));
  await a.admin.call(payment({ amount: 95 }, { id: 'second-id' }));
  await a.admin.reject('asked', { digest });
  await move();
  const drop_before_ms = await now();
  const reused = payment({}, { id: 'second-id' });
  expect(await a.reason(reused)).toBe('id_reused');
  await move({ drop_before_ms });
  expect(await (await node('fresh')).reason(reused)).toBe('id_reused');
  expect(await replayed(archived())).toEqual({ calls: 1, differences: 0 });
});

test('a drop that was killed is finished by the next run, whatever that is asked', async () => {
  const { a, node, move, archived } = await used();
  const { through } = await move();
  const { vault } = a.ledger.parts.store;
  const put = vault.put.bind(vault);
  vault.put = () => Promise.reject(new Error('killed'));
  await expect(move({ before_ms: undefined, drop_before_ms: LATER_MS })).rejects.toThrow('killed');
  vault.put = put;
  expect(await move()).toMatchObject({ dropped_through: through });
  expect(await verify(archived())).toMatchObject({ verified: true });
  await expectTwoLeft(await node('fresh'));
});

test('a dropped id stays used when a recovery sets the record of its drop aside', async () => {
  const { data, node, move } = await used();
  await move({ drop_before_ms: LATER_MS });
  editEvent(data, 4, 'local:ops', 'local:eve');
  const fresh = await node('fresh');
  expect(await fresh.recover()).toMatchObject({ after: 3 });
  expect(await fresh.reason(logRead({ id: 'once' }))).toBe('duplicate_call');
});

test('a clock that has jumped ahead drops nothing by age, run after run, until it is given a date', async () => {
  const { node, path, archived } = await used();
  const runOn = async (days, drops_by_age = true) => {
    const runtime = { ...systemRuntime, now: () => Date.now() + days * DAY_MS };
    const { ledger } = await node('a', { runtime });
    const [before_ms, drop_before_ms] = [runtime.now(), runtime.now() - 365 * DAY_MS];
    return archive(ledger, 'default', path, { by: 'local:ops', before_ms, drop_before_ms, drops_by_age });
  };
  expect(await runOn(30)).toMatchObject({ archived: 3, dropped_through: undefined });
  for (const days of [3650, 3651]) await expect(runOn(days)).rejects.toThrow(/Nothing was dropped.*--drop-before 20/);
  expect((await archived().next()).value.events[0]).toMatchObject({ seq: 1 });
  expect(await runOn(3651, false)).toMatchObject({ dropped_through: 4 });
  expect(await runOn(3652)).toMatchObject({ dropped_through: undefined });
});
