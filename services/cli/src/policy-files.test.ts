import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withPathsFrom } from './policy-files.ts';

test('every list of paths is relative to its file, and so is a file that is spared', () => {
  const folder = realpathSync(tmpdir());
  const scopeIn = (at) => ({
    paths: [`${at}src/**`],
    except: ['**/.env*', `!${at}src/.env.example`, '!**/.env.test'],
    read_only: [`${at}src/lock`],
    review_writes: [`${at}src/ci`],
  });
  const { value } = withPathsFrom(join(folder, 'card.yaml'), { value: { scope: scopeIn('') } });
  expect(value.scope).toEqual(scopeIn(`${folder}/`));
});
