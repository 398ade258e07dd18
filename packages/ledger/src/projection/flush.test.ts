import { setImmediate as tick } from 'node:timers/promises';
import { Draft } from '@permit/core';
import { expect, onTestFinished, test } from 'vitest';
import { fold } from '../log/fold.ts';
import { Scratch } from '../replay/scratch.ts';
import { Projection } from './projection.ts';

const idsFrom = (first, count) => Array.from({ length: count }, (_, n) => String(first + n));

async function ticks(count) {
  for (let n = 0; n < count; n++) await tick();
}

/** A projection whose thread is a stand-in, which notes what it is asked and stores nothing. */
function onThread() {
  const asked = [];
  const writer = {
    async write({ position }) {
      asked.push(`write ${position.seq}`);
      await tick();
      return true;
    },
    close: async () => void asked.push('close'),
  };
  const projection = new Projection(':memory:', { open: () => writer });
  const add = (count) => {
    const [draft, { seq }] = [new Draft(), projection.position];
    for (const id of idsFrom(seq, count)) draft.set('lost', id, true);
    projection.advance(draft.changes, { seq: seq + count, hash: '' });
  };
  return { projection, asked, add };
}

test('a scratch state that is read across a wait loses no flush', () =>
  Scratch.use(async (scratch) => {
    for (const id of idsFrom(0, 4000)) scratch.state.set('lost', id, true);
    await scratch.settle(4000);
    expect(scratch.state.get('cards', 'none')).toBeUndefined();
    await ticks(20);
    await scratch.settle(4001);
    expect(scratch.state.get('lost', '7')).toBe(true);
  }));

test('nothing is written after the writer is closed, which would open its file again for good', async () => {
  const { projection, asked, add } = onThread();
  add(1);
  const first = projection.flush();
  add(600);
  await Promise.all([first, projection.flush(), projection.close()]);
  expect(asked).toEqual(['write 1', 'write 601', 'close']);
});

test("a server's large flush lets requests in between its rows", async () => {
  const { projection, asked, add } = onThread();
  add(4000);
  await projection.keepUp();
  await ticks(2);
  expect(asked).toEqual([]);
  await projection.close();
  expect(asked).toEqual(['write 4000', 'close']);
});

test('a long fold gives its thread one flush to write while it folds the next', async () => {
  const { projection, asked } = onThread();
  onTestFinished(() => projection.close());
  async function* stretches() {
    for (let seq = 1000; seq <= 5000; seq += 1000) {
      const events = idsFrom(seq, 1000).map((id) => ({ type: 'calls.lost', calls: [id] }));
      yield { events, position: { seq, hash: '' } };
    }
  }
  await fold(projection, stretches());
  expect(asked).toEqual(['write 4000']);
});
