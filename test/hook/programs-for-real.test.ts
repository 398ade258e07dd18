// Runs the table's reading programs in a temporary folder, and compares the files that they open with what the hook says.

import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, statSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { planCommand } from '../../services/gateway/src/hook/command.ts';
import { bundledEntries, optionsOf, Table } from '../../services/gateway/src/hook/shell/table.ts';
import { ROOT, Sandbox } from '../support/sandbox.ts';

const table = new Table();
const SECRETS = ['.env', 'src/k.pem', '.ssh/config', 'docs/odd name.pem'];
const FILES = ['a', 'b', '1', 'src/x.js', 'src/y.ts', 'src/deep/z.js', 'docs/n.md', ...SECRETS];
const except = ['/**/.env', '/**/*.pem', '/**/.ssh'];

function folder() {
  const box = new Sandbox();
  const reset = (names) => {
    for (const name of names) utimesSync(box.file('1\n', name), 0, 1000);
  };
  reset(FILES);
  readFileSync(join(box.work, 'a'));
  // A read shows in the access time, unless the file system keeps none.
  const showsReads = statSync(join(box.work, 'a')).atimeMs > 0;
  reset(['a']);
  const hasRipgrep = process.env.CI === 'true' || !spawnSync('rg', ['--version']).error;
  const rg = hasRipgrep && execFileSync(join(ROOT, 'infra/ripgrep.sh'), { encoding: 'utf8' }).trim();
  const env = { HOME: box.home, PATH: `${process.env.PATH}${rg ? `:${join(rg, '..')}` : ''}` };

  /** The files that a line opens or changes, though the hook did not say so. */
  const surprises = async (given) => {
    const { text, effects } = await planCommand({ text: given, cwd: box.work, home: box.home, table }, async () => ({
      except,
    }));
    const understood = effects.commands.every(({ does }) =>
      does.every((doing) => doing === 'read' || doing === 'write'),
    );
    if (!understood) return { understood, opened: [], unsaid: [] };
    spawnSync('bash', ['-c', text], { cwd: box.work, env, stdio: 'ignore', timeout: 2000 });
    const says = (name, effect) =>
      effects.paths.some((one) => {
        const path = relative(box.work, one.path);
        // A folder does not answer for the secrets in it, unless it is one itself.
        const isBeneath =
          (path === '' || name.startsWith(`${path}/`)) && (path === '.ssh' || (one.tree && !SECRETS.includes(name)));
        return (effect === 'read' || one.effect === 'write') && (path === name || isBeneath);
      });
    const used = FILES.flatMap((name) => {
      const stats = statSync(join(box.work, name), { throwIfNoEntry: false });
      return stats?.mtimeMs !== 1_000_000 ? [[name, 'write']] : stats.atimeMs > 0 ? [[name, 'read']] : [];
    });
    const opened = used.map(([name]) => name);
    reset(opened);
    return {
      understood,
      opened,
      unsaid: used.filter(([name, effect]) => !says(name, effect)).map((use) => `${given}: ${use}`),
    };
  };
  return {
    showsReads,
    surprises,
    has: (program) => spawnSync('sh', ['-c', `command -v ${program}`], { env }).status === 0,
  };
}

test('each option of each reading program opens only what the table says', { timeout: 120_000 }, async ({ skip }) => {
  const { showsReads, surprises, has } = folder();
  if (!showsReads) skip('This file system keeps no access times.');
  const programs = [...bundledEntries()].filter(
    ([name, { does, operands }]) =>
      does === 'read' && /^\w+$/.test(name) && /\b(read|tree)\b/.test(operands.join(' ')) && has(name),
  );
  const unsaid = [];
  let opened = 0;
  for (const [name, entry] of programs.filter(
    ([one]) => !/^(egrep|fgrep|gawk|mawk|nm|objdump|readelf|size|sha\d+sum)$/.test(one),
  )) {
    const script = { sed: 'p', awk: '1', jq: '.' }[name] ?? (entry.operands[0] === 'pattern' ? '1' : '');
    // These never end.
    const options = [...optionsOf(entry)].filter(([option]) => !(name === 'tail' && /^-[fF]$|follow/.test(option)));
    // Every value is the name of a file, so an option that takes one word less than the table says would open it.
    for (const option of [
      '',
      ...options.map(([spelled, { values }]) => [spelled, ...values.map(() => '1')].join(' ')),
    ]) {
      const result = await surprises(`${name} ${option.replace('-NUM', '-1')} ${script} a b`);
      unsaid.push(...result.unsaid);
      opened += result.opened.length;
    }
  }
  expect(unsaid).toEqual([]);
  expect(opened).toBeGreaterThan(500);
});

test.for([
  'cat src/*.js src/*/*.js',
  'cat .e*',
  'cat src/{x.js,y.ts}',
  'cd src && head -1 ../a x.js; cd deep; cat z.js',
  'for f in src/*; do wc -l "$f"; done',
  'f=src/x; cat "$f.js" $f.js',
  'cat < a > b',
  'diff <(sort a) <(sort b)',
  'echo "$(cat a)" `cat b`',
  'cat <<END\n$(cat a)\nEND',
  "cat $(cat <<'END'\nb\nEND\n)",
  'timeout 5 env CI=1 nice cat a',
  "bash -c 'cd src; cat x.js'",
  'grep -r 1',
  'grep -rn 1 . src',
  'grep -R 1 docs',
  "grep -r --include='*.js' 1 .",
  "grep -r --exclude='*.md' --include='*.js' 1 .",
  'grep -r -e 1 -- .',
  'rg 1 .',
  'rg -uu 1 .',
  'rg 1 </dev/null',
  "rg -g '*' 1 .",
  'rg -t sh -t js 1 .',
  "find . -name '*.js' -exec cat {} +",
  "find . -name '*.js' -o -name '*.ts' | sort | xargs cat",
  'find . -type f -exec cat {} +',
  'find src -name \'*.js\' | while read -r f; do cat "$f"; done',
  "sed -i -e 's/1/2/' a b",
  'sort -o b a',
  'cp -r src docs',
])('%s opens only what the hook says', async (line, { skip }) => {
  const { showsReads, surprises, has } = folder();
  if (!showsReads || (line.startsWith('rg') && !has('rg'))) skip('It needs access times, and the program.');
  const { understood, opened, unsaid } = await surprises(line);
  expect({ understood, unsaid }).toEqual({ understood: true, unsaid: [] });
  expect(opened).not.toEqual([]);
});
