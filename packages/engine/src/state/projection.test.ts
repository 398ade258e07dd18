import { Draft } from '@permit/core';
import { HistoryFile, ProjectionError } from '@permit/history';
import { expect, onTestFinished, test } from 'vitest';
import { randomOf } from '../../../../test/simulation/scheduler.ts';
import { Projection } from './projection.ts';

const AT = '2027-03-01T12:00:00.000Z';

function fileInMemory() {
  const file = new HistoryFile(':memory:');
  onTestFinished(() => file.close());
  return file;
}

const callRow = (seq, more = {}) => ({
  seq,
  id: `c${seq}`,
  at: AT,
  by: 'key:worker',
  state: 'denied',
  facts: { subject: `s${seq % 7}`, tool: 'read', items: [] },
  verdict: { decision: 'deny', reason: 'no_card' },
  ...more,
});

/** Each event is a list of `[table, key, row]`. */
function advance(projection, events, to) {
  const draft = new Draft(projection);
  for (const change of events.slice(projection.position.seq, to).flat()) draft.set(...change);
  projection.advance(draft.changes, { seq: to, hash: String(to) });
}

/** Cards that are granted, spent and ended, calls that are settled, and rows that come and go. */
function eventsOf({ below, pick, chance }, count) {
  const state = new Draft();
  return Array.from({ length: count }, (_, index) => {
    const [seq, key] = [index + 1, `k${below(25)}`];
    const card = state.get('cards', key);
    const settled = 1 + below(seq);
    const changes = pick([
      () => [
        ['cards', key, card ? { ...card, state: 'revoked' } : { seq, at: AT, state: 'live', card: { tools: [] } }],
      ],
      () => (card ? [['meters', key, { calls: { used: String(seq) } }]] : []),
      () => [['calls', `c${seq}`, callRow(seq, { state: 'started', due_ms: seq })]],
      () => (state.get('calls', `c${settled}`) ? [['calls', `c${settled}`, callRow(settled)]] : []),
      () => [['holdings', key, { live: chance(0.5) ? [key] : [], ended: [seq] }]],
      () => [[pick(['queues', 'flights']), key, chance(0.5) ? [[seq]] : undefined]],
    ])();
    for (const change of changes) state.set(...change);
    return changes;
  });
}

async function expectState(projection, events) {
  const model = new Draft();
  for (const change of events.slice(0, projection.position.seq).flat()) model.set(...change);
  const keys = events.flat().map(([table, key]) => [table, key]);
  expect(keys.map((key) => projection.get(...key))).toEqual(keys.map((key) => model.get(...key)));
  const calls = [...(model.changes.get('calls')?.values() ?? [])];
  const started = calls.filter(({ state }) => state === 'started');
  expect(projection.due('calls', 0, Infinity, 1000).keys).toEqual(started.map(({ id }) => id));
  const range = { from: 1, to: projection.position.seq, newestFirst: true };
  const { items } = await projection.search('calls', range, { subject: 's3', now_ms: 0, limit: 5 });
  expect(items).toEqual(
    calls
      .filter(({ seq }) => seq % 7 === 3)
      .reverse()
      .slice(0, 5),
  );
}

test.each([1, 2, 3, 4, 5, 6])('processes that share a file agree with a plain fold, seed %i', async (seed) => {
  const [file, random] = [fileInMemory(), randomOf(seed)];
  const events = eventsOf(random, 400);
  const processes = [0, 1, 2].map(() => new Projection(file, 't'));
  for (let head = 0; head < events.length; ) {
    const which = random.below(processes.length);
    head = Math.min(events.length, head + random.below(12));
    try {
      advance(processes[which], events, Math.max(processes[which].position.seq, head - random.below(5)));
      if (random.chance(0.3)) await processes[which].save();
      await expectState(processes[which], events);
    } catch (error) {
      if (!(error instanceof ProjectionError && error.code === 'stale')) throw error;
      processes[which] = Projection.load(file, 't', processes[which]);
    }
    if (random.chance(0.2)) await expectState(Projection.load(file, 't'), events);
  }
});

test('every key is found in whichever generation has it, and no lost one reads as absent', async () => {
  const file = fileInMemory();
  const events = Array.from({ length: 6000 }, (_, n) => [['counts', `customer ${n}`, { used: String(n) }]]);
  const writing = new Projection(file, 't');
  for (const seq of [500, 1024, 6000]) {
    advance(writing, events, seq);
    await writing.save();
  }
  const { database } = file.connection;
  expect(database.prepare('SELECT count(DISTINCT segment) FROM keys').pluck().get()).toBe(3);
  const loaded = Projection.load(file, 't');
  expect(events.filter(([[table, key, row]]) => loaded.get(table, key)?.used !== row.used)).toEqual([]);
  expect(events.filter(([[table, key]]) => loaded.get(table, `${key}-new`))).toEqual([]);

  const lost = database.prepare("DELETE FROM keys WHERE key LIKE '%77' RETURNING substr(key, 8)").pluck().all();
  expect(lost).toHaveLength(60);
  const damaged = Projection.load(file, 't');
  for (const key of lost) expect(() => damaged.get('counts', key)).toThrow('a row is missing');
});

test('a search that runs out of time says where to go on, and its pages add up', async () => {
  const projection = new Projection(fileInMemory(), 't');
  const seqs = Array.from({ length: 1700 }, (_, n) => 1 + 40 * n);
  const add = (some, seq) => {
    const draft = new Draft();
    for (const one of some) draft.set('calls', `c${one}`, callRow(one));
    projection.advance(draft.changes, { seq, hash: '' });
  };
  add(
    seqs.filter((_, n) => n % 20 !== 0),
    70_000,
  );
  await projection.save();
  add(
    seqs.filter((_, n) => n % 20 === 0),
    70_001,
  );
  for (const newestFirst of [false, true]) {
    const asked = { now_ms: 0, limit: 5000 };
    const first = await projection.search('calls', { from: 1, to: 70_000, newestFirst }, asked);
    expect(first.next).not.toBeNull();
    const rest = newestFirst ? { from: 1, to: first.next - 1 } : { from: first.next + 1, to: 70_000 };
    const second = await projection.search('calls', { ...rest, newestFirst }, asked);
    expect([...first.items, ...second.items].map(({ seq }) => seq)).toEqual(newestFirst ? seqs.toReversed() : seqs);
  }
});

test('a call that waits for its outcome, and a count in use, are not read from the file again', async () => {
  const projection = new Projection(fileInMemory(), 't');
  const started = callRow(1, { state: 'started', due_ms: 5 });
  const events = [
    [['calls', 'c1', started]],
    [['calls', 'c2', callRow(2)]],
    [['counts', 'k', { used: '1' }]],
    [['counts', 'k', { used: '2' }]],
  ];
  for (const seq of [3, 4]) {
    advance(projection, events, seq);
    await projection.save();
    expect(projection.get('counts', 'k')).toEqual({ used: String(seq - 2) });
  }
  projection.file.connection.database.exec('DELETE FROM keys');
  expect([projection.get('calls', 'c1'), projection.get('counts', 'k')]).toEqual([started, { used: '2' }]);
  expect(() => projection.get('calls', 'c2')).toThrow('a row is missing');
});
