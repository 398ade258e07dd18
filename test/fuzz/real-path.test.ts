import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Problem } from '@permit/contracts';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { realPath } from '../../packages/client/src/real-path.ts';
import { runs } from './seed.ts';

const step = fc.constantFrom('a', 'b', 'one', 'two', 'new', '..', '.', '');
const relative = fc.array(step, { minLength: 1, maxLength: 3 }).map((steps) => `./${steps.join('/')}`);
const link = fc.record({
  folder: fc.constantFrom('.', 'a', 'a/b'),
  name: fc.constantFrom('one', 'two'),
  target: relative,
  absolute: fc.boolean(),
});

test('a path resolves to the file that the system writes through it, by dangling links too', () => {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'permit-fuzz-')));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  let created = 0;
  const links = fc.uniqueArray(link, {
    minLength: 2,
    maxLength: 5,
    selector: ({ folder, name }) => `${folder}/${name}`,
  });
  fc.assert(
    fc.property(links, fc.array(relative, { minLength: 20, maxLength: 20 }), (links, paths) => {
      const root = join(mkdtempSync(join(scratch, 'case-')), 'up/root');
      mkdirSync(join(root, 'a/b'), { recursive: true });
      for (const { folder, name, target, absolute } of links)
        symlinkSync(absolute ? `${root}/${target}` : target, join(root, folder, name));
      for (const path of paths) {
        let judged = '';
        try {
          judged = realPath(path, root);
        } catch (error) {
          expect(error).toBeInstanceOf(Problem);
          expect(() => realpathSync.native(`${root}/${path}`)).toThrow();
          continue;
        }
        if (!judged.startsWith(`${scratch}/`)) continue;
        try {
          writeFileSync(`${root}/${path}`, '', { flag: 'a' });
        } catch {
          continue;
        }
        created++;
        expect(judged).toBe(realpathSync.native(`${root}/${path}`));
        rmSync(judged);
      }
    }),
    runs(50),
  );
  expect(created).toBeGreaterThan(50);
});
