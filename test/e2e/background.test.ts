import { expect, test } from 'vitest';
import { editEvent, projectionOf, withFile } from '../support/damage.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { eventually, started } from '../support/sandbox.ts';

/** A stopped server, with too long a log to be read again as it is opened. */
async function grown() {
  const { box, server, key, api } = await started();
  const cards = (from) => Array.from({ length: 600 }, (_, n) => logCard({ subject: `other-${from + n}` }));
  await api.post('/v1/cards', [logCard({ id: 'card', limit: { calls: 2000 } }), ...cards(0)]);
  await api.post('/v1/cards', cards(600));
  for (const list of ['a', 'b']) {
    await api.post(
      '/v1/calls',
      Array.from({ length: 1000 }, (_, n) => logRead({ id: list + n })),
    );
  }
  await server.kill('SIGTERM');
  return { box, key };
}

test.each([`DELETE FROM parts WHERE name = 'meters'`, `DELETE FROM keys WHERE key = 'calls a0'`, 'DELETE FROM blocks'])(
  "a server's first answers are right after: %s",
  async (statement) => {
    const { box, key } = await grown();
    withFile(projectionOf(box.data), (file) => file.exec(statement));
    const server = await box.serve();
    const answers = await server.as(key).post('/v1/calls', [logRead({ id: 'a0' }), logRead()]);
    expect(answers.map(({ reason }) => reason)).toEqual(['duplicate_call', 'limit_exceeded']);
    await eventually('a warning', () => server.output.includes('Rebuilding'));
  },
);

test('a server finds an old event that was changed, and no fault in a sound projection', async () => {
  const { box, key } = await grown();
  box.damaged = true;
  editEvent(box.data, 3000, 'reader', 'writer');
  const server = await box.serve();
  const refused = async () => (await server.as(key).send('POST', '/v1/calls', logRead())).body.detail;
  expect(await eventually('a stop', refused)).toContain('event 3000 was altered');
  expect(server.output).not.toContain('Rebuilding');
});
