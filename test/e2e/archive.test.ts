// KILLS=200 runs the long version. Half of the kills strike a run that also drops.

import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { randomOf } from '../simulation/scheduler.ts';
import { withFile } from '../support/damage.ts';
import { follow } from '../support/drills.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { eventually, ROOT, Sandbox, started } from '../support/sandbox.ts';

const KILLS = Math.ceil(Number(process.env.KILLS ?? 8) / 2);

const drill = (box, heading) =>
  follow(box, heading, { page: 'archives', edit: (text) => text.replace(/\d+d$/gm, '0s') });

async function reasons(box, ...calls) {
  const { lines } = await box.json(
    'call',
    box.file(calls.map((call) => JSON.stringify(call)).join('\n'), 'calls.jsonl'),
  );
  return lines.map(({ reason }) => reason);
}

test('the manual archives, explains, repairs and drops, and the budget never comes back', async () => {
  const box = new Sandbox();
  await box.ok('grant', box.file(logCard({ limit: { calls: 1 } })));
  await reasons(box, logRead({ id: 'once' }));
  expect(await drill(box, 'Archiving')).toMatch(/Archived 2 events.*is verified.*0 differences/s);
  expect((await box.ok('explain', 'once', '--archive', 'archives')).events).toMatchObject([{ decision: 'allow' }]);

  for (const name of ['vault.db', 'projections']) rmSync(join(box.data, name), { recursive: true });
  expect(await drill(box, 'A lost summary')).toMatch(/summary is lost.*made again.*is verified/s);
  expect(await drill(box, 'Ending retention')).toMatch(/Deleted the archived events up to event 2/);
  expect(await reasons(box, logRead({ id: 'once' }), logRead())).toEqual(['duplicate_call', 'limit_exceeded']);
});

test.each([1, 2])('the frozen sample %i verifies, replays, keeps its ids and its budget, and goes on', async (v) => {
  const sample = (name) => join(ROOT, `test/fixtures/archive-${v}`, name);
  const box = new Sandbox();
  const key = ['--public-key', sample('public-key.json')];
  cpSync(sample('data'), box.data, { recursive: true });
  cpSync(sample('archive'), join(box.work, 'archive'), { recursive: true });
  expect(await box.ok('replay', 'archive', ...key)).toEqual({ calls: 1, differences: 0 });
  expect(await reasons(box, logRead({ id: 'dropped' }), logRead({ id: 'archived' }), logRead(), logRead())).toEqual([
    'duplicate_call',
    'duplicate_call',
    'allowed',
    'limit_exceeded',
  ]);
  await box.ok('archive', 'archive', '--before', '2200-01-01');
  expect(await box.ok('replay', 'archive', ...key)).toEqual({ calls: 5, differences: 0 });
});

test('a server archives on a schedule', async () => {
  const { box, api } = await started({}, '--archive-to', 'kept', '--archive-after', '0s', '--archive-every', '1s');
  await eventually('an archive', async () => (await api.get('/v1/events')).items[0]?.type === 'ledger.archived', 60);
  expect(readdirSync(join(box.work, 'kept/default'))).toContain('000000000001.events.jsonl.gz');
});

const RUNS = [
  { what: 'archives', more: [] },
  { what: 'drops', more: ['--drop-before', '0s'] },
];

test.for(RUNS)(
  '$what that are killed under load lose no answer and pass no limit',
  { timeout: 60_000 * KILLS },
  async ({ more }) => {
    const random = randomOf(1);
    const { box, server, api } = await started();
    await api.post('/v1/cards', logCard({ limit: { calls: 500 } }));
    const told = [];
    let isOver = false;
    const load = (async () => {
      for (; !isOver; await sleep(20))
        told.push(
          ...(await api.post(
            '/v1/calls',
            Array.from({ length: 20 }, () => logRead()),
          )),
        );
    })();
    const folder = join(box.work, 'archive/default');
    const files = () => (existsSync(folder) ? readdirSync(folder).join() : '');
    try {
      for (let [runs, kills] = [0, 0]; kills < KILLS; runs++) {
        const [before, child] = [files(), box.spawn(['archive', 'archive', '--before', '0s', ...more])];
        const exited = once(child, 'exit');
        while (child.exitCode === null && files() === before) await sleep(2);
        await sleep(random.below(2 ** (runs % 6) * 25));
        child.kill('SIGKILL');
        const [status] = await exited;
        expect([0, null]).toContain(status);
        if (status === null) kills++;
      }
    } finally {
      isOver = true;
      await load;
    }
    await server.kill();
    // The first may finish a drop, whose events the second then archives.
    for (let runs = 0; runs < 2; runs++) await box.ok('archive', 'archive', '--before', '0s');
    expect(withFile(join(box.data, 'log.db'), (log) => log.prepare('SELECT count(*) FROM events').pluck().get())).toBe(
      2,
    );
    const key = box.file(await box.ok('public-key'));
    const replayed = await box.ok('replay', 'archive', '--public-key', key);
    expect(replayed).toEqual({ calls: more.length > 0 ? expect.any(Number) : told.length, differences: 0 });

    rmSync(join(box.data, 'projections'), { recursive: true });
    const allowed = told.filter(({ decision }) => decision === 'allow');
    expect(allowed).toHaveLength(Math.min(told.length, 500));
    expect((await box.ok('cards')).used).toMatchObject({ calls: allowed.length });
    const again = await reasons(box, ...allowed.map(({ call }) => logRead({ id: call })));
    expect(again).toEqual(allowed.map(() => 'duplicate_call'));
  },
);
