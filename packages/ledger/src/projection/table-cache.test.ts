import { expect, test, vi } from 'vitest';
import { deployment } from '../../../../test/support/deployment.ts';
import { logCard, logRead } from '../../../../test/support/fixtures.ts';
import { ProjectionFile } from './file.ts';

test('a table that is held whole has the rows that were filed, unfiled, added later or added elsewhere', async () => {
  const { node } = deployment();
  const [a, b] = [await node('a'), await node('b')];
  await a.admin.grant([logCard({ limit: { calls: 1000 }, otherwise: 'review' })]);
  const outside = (name, id) => logRead({ id, resource: `/elsewhere/${name}` });
  const ask = (name, { admin }) => admin.call(outside(name, name));
  const manyReads = (from) =>
    Promise.all(
      Array.from({ length: 250 }, (_, n) => a.reason(logRead({ resource: `/workspace/logs/${from + n}.json` }))),
    );

  await ask('filed', a);
  const used = await ask('used', a);
  await a.ledger.tenant('default').tend();
  await a.ledger.close();
  Object.assign(a, await node('a'));
  await ask('unfiled', a);
  await a.admin.approve('used', { digest: used.digest });
  expect(await ask('used', a)).toMatchObject({ decision: 'allow' });
  await manyReads(0);
  await ask('later', a);
  await ask('elsewhere', b);

  const search = vi.spyOn(ProjectionFile.prototype, 'row');
  await manyReads(250);
  expect(search.mock.calls.filter(([table]) => table === 'reviews')).toEqual([]);
  search.mockRestore();

  // The same action under a new id joins the review that stands.
  const names = ['filed', 'unfiled', 'later', 'elsewhere', 'used'];
  const answers = await Promise.all(names.map((name) => a.admin.call(outside(name, `again-${name}`))));
  expect(answers.map(({ call }) => call)).toEqual(['filed', 'unfiled', 'later', 'elsewhere', 'again-used']);
});
