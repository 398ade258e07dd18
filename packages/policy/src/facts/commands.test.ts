import { describe, expect, test } from 'vitest';
import { tool } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';

async function shell(commands) {
  const ledger = memoryLedger();
  await ledger.define(tool('sh', 'execute', { command: 'command' }, { repeatable: true }));
  const card = { subject: 'a', tools: ['sh'], operations: ['execute'], limit: { calls: 1000 }, ttl: '1h' };
  const grant = (patterns) => ledger.grant({ ...card, scope: { commands: patterns } });
  const granted = commands && (await grant(commands));
  return {
    ...ledger,
    grant,
    granted,
    run: (command) => ledger.reason({ subject: 'a', tool: 'sh', args: { command } }),
  };
}

const PATTERNS = ['git status', 'npm test *', 'cd *', 'echo *', 'printf *', '[ *', "grep 'a b' *", './Build_2x9Z.sh'];

describe('a commands scope', () => {
  test.each([
    'git status',
    '  git \t status\n',
    `"git" 'status'`,
    'npm test',
    'npm test -- --run "a b" HEAD~1 stash@{0} \'$HOME\' "^a$" \\*',
    'npm test \\\n  --run',
    'cd x && npm test || git status; echo a | echo b',
    'git status\nnpm test',
    'npm test 2>&1 | echo',
    'npm test >/dev/null 2> /dev/null </dev/null',
    'npm test &>/dev/null',
    'echo "a; rm -rf x" \'two\nlines\' a#b é',
    '[ -f x ] && grep a\\ b file',
    './Build_2x9Z.sh',
  ])('covers %j', async (command) => {
    expect(await (await shell(PATTERNS)).run(command)).toBe('allowed');
  });

  test.each([
    ...['git', 'git status -s', 'git statusx', 'npm testx', '"npm test"', 'grep a b', '/tmp/git status', ' '],
    ...['cd x && python3 s.py', 'cd x; rm y', 'echo a | sh', 'echo a & rm y', 'echo a\nrm y', 'echo a\rrm y'],
    ...['echo $(rm y)', 'echo `rm y`', 'echo "$(rm y)"', 'echo <(rm y)', 'echo $((1))', 'echo $[1]', "echo $'a'"],
    ...['echo $HOME', 'echo "$HOME"', 'echo ~', 'echo a=~/b', 'echo *', 'echo a?', 'echo [ab]', 'echo {a,b}'],
    ...['echo a > f', 'echo a >> f', 'echo < f', 'echo >/dev/null/../../f', 'echo >/dev/nullx', 'echo 2>&1f'],
    ...['echo >&f', 'echo {a}>/dev/null', 'echo &>/dev/null rm y', 'echo <<<a', 'echo <<E\na\nE', '>f echo'],
    ...['A=1 npm test', 'A=1; npm test', '(echo a)', '{ echo a; }', 'echo() { rm y; }; echo', 'time echo', '! echo'],
    ...['if echo; then rm y; fi', 'echo a # \\\nrm y', 'echo a\\\nb', 'echo "a', 'echo a &&', 'echo a ;; echo'],
    ...['printf -v PATH x; git status', "[ -v 'a[$(rm y)]' ]"],
  ])('does not cover %j', async (command) => {
    expect(await (await shell(PATTERNS)).run(command)).toBe('scope_mismatch');
  });

  test('refuses what is too long or too deep, and goes on', async () => {
    const { run } = await shell(PATTERNS);
    const huge = [
      'a'.repeat(40_000),
      'a '.repeat(3000),
      '; echo'.repeat(300),
      '$('.repeat(15_000),
      '{,'.repeat(15_000),
    ];
    for (const rest of huge) expect(await run(`echo ${rest}`)).toBe('scope_mismatch');
    expect(await run('('.repeat(30_000))).toBe('scope_mismatch');
    expect(await run('echo')).toBe('allowed');
  });

  test.each([
    ['*', 'covers everything'],
    [' * * ', 'covers everything'],
    ['git * status', 'plain words'],
    ['npm test*', 'plain words'],
    ['echo $HOME', 'plain words'],
    ['cd x && make', 'one command'],
  ])('refuses the pattern %j', async (pattern, why) => {
    await expect((await shell()).grant([pattern])).rejects.toThrow(why);
  });

  test('shows its words from the vault, and takes their digests in place of them', async () => {
    const { admin, granted, grant, run, events } = await shell(['git status']);
    expect((await admin.getCard(granted.id)).scope.commands).toEqual(['git status']);
    await run('make deploy');
    const [{ value, rest }] = (await events()).at(-1).facts.items;
    await grant([`${value} ${rest}`]);
    expect(await run('make deploy')).toBe('allowed');
    expect(await run(`make ${rest}`)).toBe('scope_mismatch');
  });
});

test('the log keeps of a command only a program that reads like one', async () => {
  const { run, events } = await shell(['curl -H s3cr3tT0ken']);
  const commands = ['curl -H #', 'A=# curl', 'A=#', '#', './#', 'https://u:#@a.test', '"a #"', 'cat <<E\n#\nE', '$(#)'];
  for (const command of commands) await run(command.replace('#', 's3cr3tT0ken'));
  const log = JSON.stringify(await events());
  expect(log).toContain('"curl"');
  expect(log).not.toContain('s3cr3t');
});
