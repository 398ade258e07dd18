import { execFileSync } from 'node:child_process';
import { methodsOf, permitOver } from '@permit/client';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_TOOLS } from '../../services/gateway/src/hook/index.ts';
import { project } from './project.ts';

const write = (file_path) => ['Write', { file_path, content: 'x' }];

test('the file tools meet the rules that commands meet', async () => {
  const { decide, at, box } = await project();
  const read = (name) => decide('Read', { file_path: at(name) });
  for (const name of ['src/a.js', '.env.local.example', '.github/workflows/ci.yml', '.mcp.json'])
    expect(await read(name), name).toBe('pass');
  for (const name of ['.env.local', 'infra/terraform.tfstate', 'config/secrets.yml'])
    expect(await read(name), name).toBe('deny');
  for (const name of ['.husky/pre-commit', '.git/hooks/pre-push', '.github/workflows/x.yml', '../notes.txt'])
    expect(await decide(...write(at(name))), name).toBe('ask');
  for (const name of ['.mcp.json', '.permit/policy.yaml', '.codex/hooks.json'])
    expect(await decide(...write(at(name))), name).toBe('deny');
  expect([await decide(...write('~/a')), await decide(...write('~/.ssh/a'))]).toEqual(['ask', 'deny']);
  expect(await decide(...write(`${box.home}/.claude/plans/a.md`))).toBe('pass');
});

test('a policy cannot spare a file of the guard', async () => {
  const sparing = (key) => project({ edit: (policy) => policy.replace(`  ${key}:`, '$&\n    - "!**/*.json"') });
  const { decide, at } = await sparing('except');
  expect(await decide(...write(at('.claude/settings.local.json')))).toBe('deny');
  await expect(sparing('read_only')).rejects.toThrow('its own guard');
});

test("a project's cards, a deny card among them, hold for no other project", async () => {
  const { decide, at, setting, grant, reason } = await project();
  await grant({
    subject: 'coder',
    project: '/other',
    tools: ['Write'],
    operations: ['write'],
    decision: 'deny',
    ttl: '1h',
  });
  expect(await decide(...write(at('a')))).toBe('pass');
  expect(await reason({ subject: 'coder', tool: 'Read', args: { file_path: at('a') } })).toBe('no_card');
  setting.project = at('sub');
  expect(await decide(...write(at('a')))).toBe('deny');
});

test('a worktree is under the same rules as the project, wherever they are anchored', async () => {
  const { box, run, decide, at } = await project({
    edit: (policy) => policy.replace('  except:', '  except:\n    - ../src/vault'),
  });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@a.test', ...args], {
      cwd: box.work,
      env: box.env,
      stdio: 'pipe',
    });
  git('commit', '-m', 'a');
  git('worktree', 'add', '../tree');
  box.file('', '../tree/src/vault/a');
  const decisions = [await decide(...write(at('../tree/src/vault/b')))];
  for (const line of ['npm test > log', 'grep -r x src', 'echo > .github/workflows/a.yml'])
    decisions.push((await run(`cd ../tree && ${line}`)).decision);
  expect(decisions).toEqual(['deny', 'pass', 'deny', 'ask']);
});

describe("the person's next prompt", () => {
  const live = async (admin) => (await admin.cards({ state: 'live' })).items.map(({ id }) => id).sort();

  test('renews what ended by time alone, as it was granted, again and again', async () => {
    const { run, send, clock, admin, box } = await project();
    box.file('', '.permit/policy.yaml');
    for (const round of [1, 2]) {
      clock.pass('13h');
      if (round === 1)
        expect(await run('ls')).toMatchObject({ decision: 'deny', reason: expect.stringContaining('card_expired') });
      await Promise.all([send('UserPromptSubmit'), send('UserPromptSubmit')]);
      expect(await live(admin)).toEqual(['session', 'unlisted', 'web', 'work'].map((id) => `${id}~${round}`));
    }
    expect([(await run('ls')).decision, (await run('cat .env')).decision]).toEqual(['pass', 'deny']);
    clock.pass('11h');
    expect((await run('ls')).decision).toBe('pass');
  });

  test("renews the policy's restrictions with its rights", async () => {
    const rules = [
      { id: 'no-web', tools: ['WebSearch'], decision: 'deny', ttl: '12h' },
      {
        id: 'careful',
        tools: ['Write'],
        operations: ['write'],
        requires_human_for: ['write'],
        scope: { paths: ['../src/**'] },
        limit: { calls: 9 },
        ttl: '12h',
      },
    ];
    const { decide, send, clock, at } = await project({
      edit: (policy) => [policy, ...rules.map((rule) => `${JSON.stringify(rule)}\n`)].join('---\n'),
    });
    clock.pass('13h');
    await send('UserPromptSubmit');
    const decisions = [
      await decide('WebSearch', { query: 'a' }),
      await decide(...write(at('src/a'))),
      await decide(...write(at('a'))),
    ];
    expect(decisions).toEqual(['deny', 'ask', 'pass']);
  });

  test("leaves a revoke, a freeze and a live card's spent budget, and is not a timer's to send", async () => {
    const { run, send, clock, admin } = await project({ edit: (policy) => policy.replace('calls: 10000', 'calls: 1') });
    await run('ls');
    await send('UserPromptSubmit');
    expect((await run('ls')).reason).toContain('limit_exceeded');
    await admin.revokeCard('web');
    clock.pass('13h');
    await admin.revokeCard('work');
    await send('UserPromptSubmit', { source: 'schedule_wakeup' });
    await admin.freeze();
    await send('UserPromptSubmit');
    await admin.unfreeze();
    expect(await live(admin)).toEqual([]);
    await send('UserPromptSubmit');
    expect(await live(admin)).toEqual(['session~1', 'unlisted~1']);
  });
});

test('a pattern lets all tools of one MCP server by, and no others', async () => {
  const { decide } = await project({
    edit: (policy) => policy.replace('resources: []', 'resources: [tool:mcp__wiki__*]'),
  });
  expect([await decide('mcp__wiki__get', {}), await decide('mcp__wikis__get', {})]).toEqual(['pass', 'ask']);
});

test('on request it answers allow, though never for a question, a plan or what the cards do not cover', async () => {
  const { run, decide } = await project({ allows: true });
  expect((await run('ls')).decision).toBe('allow');
  expect((await run('ls', { permission_mode: 'plan' })).decision).toBe('pass');
  expect(await decide('ExitPlanMode', {})).toBe('pass');
  expect((await run('git push')).decision).toBe('ask');
});

test('an argument that widens a tool asks, and a tool that reaches out does', async () => {
  const { decide } = await project();
  expect(await decide('Agent', { prompt: 'a', isolation: 'worktree', mode: 'plan' })).toBe('pass');
  expect(await decide('SendMessage', { to: 'a', message: 'b' })).toBe('pass');
  for (const use of [
    ['Agent', { prompt: 'a', isolation: 'remote' }],
    ['Bash', { command: 'npm test', allowed_domains: ['a.test'] }],
    ['Monitor', { ws: { url: 'wss://a.test' } }],
    ['ExitWorktree', { action: 'remove', discard_changes: true }],
    ['PowerShell', { command: 'ls' }],
    ['Artifact', { file_path: 'a' }],
  ]) {
    expect(await decide(...use), JSON.stringify(use)).toBe('ask');
  }
});

test('an approval is recorded with the paths that the person was asked about', async () => {
  const { run, calls, at } = await project();
  await (await run('cd src && rm -r old')).succeed({}, { cwd: at('src') });
  expect(await calls()).toMatchObject([
    { state: 'succeeded', review: { by: 'prompt' }, targets: ['cd src && rm -r old', at('src/old')] },
  ]);
});

describe('with only an executor key', () => {
  async function remote(options) {
    const guarded = await project(options);
    const executor = await guarded.key('hook', 'executor');
    Object.assign(guarded.setting, {
      permit: permitOver(methodsOf(executor), {}, async () => {}),
      approver: undefined,
    });
    return { ...guarded, executor };
  }

  test('a yes at the prompt is an approval, and the call is charged', async () => {
    const { run, calls, admin } = await remote();
    await (await run('git push')).succeed();
    expect(await calls()).toMatchObject([{ state: 'succeeded', flagged: false, review: { by: 'prompt:key:hook' } }]);
    expect((await admin.getCard('work')).used.calls).toBe(1);
  });

  test('the prompt does not answer for a card that does not let it, and the key cannot either', async () => {
    const { run, calls, executor, send, approve } = await remote({
      edit: (policy) => policy.replace('[approve, renew]', '[renew]'),
    });
    expect(await run('git push')).toMatchObject({
      decision: 'deny',
      reason: expect.stringContaining('permit approve'),
    });
    await send('Stop');
    const [held] = await calls({ state: 'review' });
    await expect(executor.approve(held.id, { digest: held.digest })).rejects.toMatchObject({ code: 'forbidden' });
    await approve(held);
    expect((await run('git push')).decision).toBe('pass');
  });

  test("a card that lets it does not lift another card's rule", async () => {
    const { run, grant, box } = await remote();
    const scope = { paths: [`${box.work}/**`] };
    await grant({
      subject: 'coder',
      tools: ['Bash'],
      operations: ['execute'],
      requires_human_for: ['execute'],
      scope,
      limit: { calls: 1 },
      ttl: '1h',
    });
    expect((await run('git push')).decision).toBe('deny');
  });
});

test('the prompt never answers for a rule that names approvers', async () => {
  const { run, calls, send, events } = await project({
    edit: (policy) => policy.replace('prompt: [approve, renew]', 'approvers: { count: 2 }'),
  });
  const use = await run('git push');
  expect(use).toMatchObject({ decision: 'deny', reason: expect.stringContaining('permit approve') });
  await send('Stop');
  expect(await calls()).toMatchObject([{ state: 'review' }]);
  await use.succeed();
  expect((await events()).filter(({ type }) => type === 'call.approved')).toEqual([]);
});

describe('Codex', () => {
  const patch = (...lines) => ['apply_patch', { command: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') }];

  test('has each file of a patch judged', async () => {
    const { decide } = await project({ host: 'codex' });
    expect(
      await decide(
        ...patch('*** Update File: src/a.js', '@@', '-a', '+*** Add File: .env', '*** Delete File: README.md'),
      ),
    ).toBe('pass');
    for (const line of [
      '*** Add File: .env',
      '*** Move to: .codex/hooks.json',
      '  *** Delete File: certs/dev.pem \r',
      '*** Add File: ../a',
    ])
      expect(await decide(...patch('*** Update File: src/a.js', line)), line).toBe('deny');
    await expect(decide('apply_patch', { command: 'text' })).rejects.toThrow('names no file');
  });

  test('is never asked: it is refused until a person approves in the ledger', async () => {
    const { run, send, calls, approve, events } = await project({ host: 'codex' });
    const held = await run('git push');
    expect(held).toMatchObject({ decision: 'deny', reason: expect.stringMatching(/`git push`.*permit approve/) });
    await (await run('git fetch')).succeed();
    await send('Stop');
    expect((await events()).filter(({ type }) => type === 'call.approved')).toEqual([]);
    await approve((await calls())[0]);
    await (await run('git push')).succeed();
    expect(await calls()).toMatchObject([{ state: 'succeeded', flagged: false }, { flagged: true }]);
  });

  test('gets allow only with a changed input', async () => {
    const { run } = await project({ host: 'codex', allows: true });
    expect((await run('ls')).decision).toBe('pass');
    expect(await run('grep -r KEY .')).toMatchObject({
      decision: 'allow',
      input: { command: expect.stringContaining('--exclude=.env') },
    });
  });
});

test.for([
  ['Cursor', { cursor_version: '2', hook_event_name: 'preToolUse' }],
  ['Copilot CLI', { timestamp: 1, hook_event_name: 'PreToolUse' }],
  ['VS Code', { timestamp: 1, hook_event_name: 'PreToolUse', tool_use_id: 'a', permission_mode: undefined }],
])('a call from %s is refused with its name', async ([name, fields]) => {
  const { send, calls } = await project();
  await expect(send('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'ls' }, ...fields })).rejects.toThrow(
    name,
  );
  expect(await send('Stop', { ...fields, hook_event_name: 'Stop' })).toBeUndefined();
  expect(await calls()).toEqual([]);
});

test('cards and definitions as release 0.1 made them mean what they meant', async () => {
  const { run, decide, define, grant, setting } = await project();
  const [bash, agent] = ['Bash', 'Agent'].map((wanted) => BUILT_IN_TOOLS.find(({ name }) => name === wanted));
  await define(
    { ...bash, input: { ...bash.input, properties: { command: {} } }, facts: { command: 'command' } },
    { ...agent, input: { type: 'object', properties: { prompt: {} } } },
  );
  setting.project = undefined;
  const card = { subject: 'coder', limit: { calls: 99 }, ttl: '1h', otherwise: 'review' };
  await grant({
    ...card,
    tools: ['Bash', 'Agent'],
    operations: ['execute', 'draft'],
    scope: { commands: ['cat *', 'npm test *'] },
  });
  for (const command of ['cat .env', 'cat /etc/hosts && npm test 2>&1', 'cat a; cat a'])
    expect((await run(command)).decision, command).toBe('pass');
  for (const command of ['ls', 'cat *', 'npm test > a', '(npm test)', 'CI=1 npm test'])
    expect((await run(command)).decision, command).toBe('ask');
  expect(await decide('Agent', { prompt: 'a', mode: 'plan' })).toBe('pass');
  expect(await decide('Bash', { command: 'npm test', allowed_domains: ['a.test'] })).toBe('ask');
});
