import { execFileSync, spawnSync } from 'node:child_process';
import { realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { methodsOf, permitOver } from '@permit/client';
import { describe, expect, test } from 'vitest';
import { tool } from '../../../../test/support/fixtures.ts';
import { hostOver } from '../../../../test/support/hook-host.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';
import { ROOT, Sandbox } from '../../../../test/support/sandbox.ts';
import { CLAUDE_CODE_TOOLS, HOSTS, handle, readEvent, UNLISTED } from './index.ts';

async function hooked(more = {}) {
  const box = new Sandbox();
  const memory = memoryLedger();
  await memory.define(...CLAUDE_CODE_TOOLS);
  const card = {
    subject: 'coder',
    tools: ['Read', 'Glob', 'Grep', 'Write', 'Edit', 'Bash'],
    operations: ['read', 'write', 'execute'],
    scope: { paths: [`${box.work}/**`], except: ['**/.env', `${box.work}/vault`], commands: ['npm test *'] },
    limit: { calls: 100 },
    ttl: '1d',
  };
  await memory.grant({ ...card, id: 'main', ...more });
  const approver = memory.ledger.as({ tenant: 'default', actor: 'prompt', kinds: ['approver'] });
  const host = hostOver(box.work, (fields) => {
    const event = readEvent(HOSTS['claude-code'], fields);
    const permit = permitOver(methodsOf(memory.admin), {}, async () => {});
    return handle(
      {
        host: HOSTS['claude-code'],
        permit,
        subject: 'coder',
        approver,
        renewal: () => 'Renew it.',
        approval: (call) => `permit approve ${call}`,
      },
      event,
    );
  });
  const calls = async (filter) => (await memory.admin.calls(filter)).items;
  return { box, card, ...memory, ...host, calls, states: async () => (await calls()).map(({ state }) => state) };
}

const TEST = { command: 'npm test' };
const PUSH = { command: 'git push' };

describe('an allowed call', () => {
  test('can be run again after it failed, was interrupted, was declined, or took hours', async () => {
    const { before, clock, states } = await hooked();
    await (await before('Bash', TEST)).fail();
    await (await before('Bash', TEST)).fail({ is_interrupt: true });
    await before('Bash', TEST);
    const slow = await before('Bash', TEST);
    clock.pass('3h');
    await (await before('Bash', TEST)).succeed();
    await slow.succeed();
    expect(await states()).toEqual(['errored', 'unknown', 'unknown', 'succeeded', 'succeeded']);
  });

  test('is charged once when the host sends it twice, and is not allowed again once it has run', async () => {
    const { before, decide, admin } = await hooked();
    const twice = { tool_use_id: 'same' };
    const use = await before('Bash', TEST, twice);
    expect(await decide('Bash', TEST, twice)).toBe('pass');
    await use.succeed();
    expect(await decide('Bash', TEST, twice)).toBe('deny');
    expect((await admin.getCard('main')).used.calls).toBe(1);
  });

  test('is closed when its own agent stops, and no sooner', async () => {
    const { before, send, states } = await hooked({ otherwise: 'review' });
    for (const more of [{}, { session_id: 'two' }, { agent_id: 'sub' }]) await before('Bash', TEST, more);
    await before('Bash', PUSH);
    await send('Stop');
    expect(await states()).toEqual(['errored', 'started', 'started', 'expired']);
    await send('SessionEnd');
    expect(await states()).toEqual(['errored', 'started', 'errored', 'expired']);
    expect((await before('Bash', PUSH)).decision).toBe('ask');
  });
});

describe('a review', () => {
  test('is approved only when the tool has run, and once', async () => {
    const { before, decide, calls } = await hooked({ otherwise: 'review' });
    expect(await decide('Bash', { ...PUSH, description: 'Push' })).toBe('ask');
    const again = await before('Bash', { ...PUSH, description: 'Send it up', timeout: 5 });
    expect(await calls()).toMatchObject([{ state: 'review' }]);
    await again.succeed();
    await again.succeed();
    expect(await calls()).toMatchObject([{ state: 'succeeded', review: { verdict: 'approved', by: 'prompt' } }]);
    expect(await decide('Bash', PUSH)).toBe('ask');
  });

  test('counts each of two twins, and outlasts a person who takes hours', async () => {
    const { before, clock, calls } = await hooked({ otherwise: 'review' });
    const twins = await Promise.all([1, 2].map(() => before('Bash', PUSH)));
    await Promise.all(twins.map((use) => use.succeed()));
    const slow = await before('Bash', PUSH);
    clock.pass('2h');
    await slow.fail();
    expect((await calls()).map(({ state }) => state)).toEqual(['succeeded', 'succeeded', 'expired', 'errored']);
  });

  test('is flagged and not approved if something else ran, or its card ended meanwhile', async () => {
    const { before, admin, events, calls } = await hooked({ otherwise: 'review' });
    await (await before('Bash', PUSH)).succeed({}, { tool_input: { command: 'git push --force' } });
    const late = await before('Bash', { command: 'make' });
    await admin.revokeCard('main');
    await late.succeed();
    expect(await calls({ flagged: true })).toHaveLength(2);
    expect((await events()).filter(({ type }) => type === 'call.approved')).toEqual([]);
  });

  test('waits for the ledger where the host shows no prompts', async () => {
    const { before, send, calls, approve } = await hooked({ otherwise: 'review' });
    const mode = { permission_mode: 'bypassPermissions' };
    expect(await before('Bash', PUSH, mode)).toMatchObject({
      decision: 'deny',
      reason: expect.stringMatching(/permit approve/),
    });
    await send('Stop', mode);
    await approve((await calls())[0]);
    await (await before('Bash', PUSH, mode)).succeed();
    expect(await calls()).toMatchObject([{ state: 'succeeded', flagged: false }]);
  });
});

describe('what the catalog lacks', () => {
  test('asks, but never in place of a refusal', async () => {
    const { decide, grant, card, admin } = await hooked();
    expect(await decide('Bash', { ...TEST, dangerouslyDisableSandbox: false })).toBe('pass');
    expect(await decide('Bash', { ...TEST, dangerouslyDisableSandbox: true })).toBe('ask');
    expect(await decide('Bash', { ...PUSH, novel: 1 })).toBe('deny');
    expect(await decide('WebFetch', { url: 'https://a.test' })).toBe('deny');
    expect(await decide('TodoWrite', { todos: [] })).toBe('ask');
    expect(await decide('mcp__a__send', {})).toBe('ask');
    await grant({ ...card, scope: {}, tools: ['mcp__a__send'], decision: 'deny' });
    expect(await decide('mcp__a__send', {})).toBe('deny');
    await admin.revokeCard('main');
    expect(await decide('mcp__a__other', {})).toBe('deny');
  });

  test('is approved and counted under its own card, which may also let it by', async () => {
    const { before, decide, grant, card, calls } = await hooked();
    await grant({ ...card, tools: [UNLISTED], scope: { resources: ['tool:mcp__a__get'] }, otherwise: 'review' });
    await (await before('mcp__a__send', { text: 'a' })).succeed();
    await (await before('Bash', { ...TEST, novel: 1 })).succeed();
    expect(await calls({ state: 'succeeded' })).toMatchObject([
      { targets: ['tool:mcp__a__send'], review: { verdict: 'approved' } },
      { tool: 'Bash' },
      { targets: ['tool:Bash.novel'], review: { verdict: 'approved' } },
    ]);
    expect(await calls({ flagged: true })).toEqual([]);
    expect(await decide('mcp__a__get', {})).toBe('pass');
  });

  test('is judged like any other tool once it is added', async () => {
    const { decide, define, grant, card, at } = await hooked();
    await define(tool('mcp__fs__get', 'read', { path: 'path' }));
    await grant({ ...card, tools: ['mcp__fs__get'] });
    expect(await decide('mcp__fs__get', { path: at('a') })).toBe('pass');
    for (const path of ['/etc/passwd', 'a']) expect(await decide('mcp__fs__get', { path })).toBe('deny');
  });
});

describe('a path', () => {
  test('must be in scope however the host could read it', async () => {
    const { box, decide, at } = await hooked();
    box.file('', 'deep/er/a');
    symlinkSync(box.home, at('out'));
    symlinkSync(join(box.home, 'none'), at('dangling'));
    symlinkSync(at('deep/er'), at('in'));
    const write = (file_path) => decide('Write', { file_path, content: 'x' });
    for (const path of ['a', at('in/a'), 'deep/../b', 'new/[id]/é.ts']) expect(await write(path), path).toBe('pass');
    const outside = ['../a', 'out/a', 'dangling', 'in/../../a', 'out/../a', '.ENV', '.env ', '~/a', ' ~/a', ' /etc/a'];
    for (const path of [...outside, `${box.work}-b/a`, 7]) expect(await write(path), String(path)).toBe('deny');
  });

  test('is charged by the size of what is read, before the host reads it', async () => {
    const { box, before, decide, admin } = await hooked({ limit: { bytes: 1500 } });
    const file_path = box.file('123456789\n'.repeat(100), 'a.txt');
    await (await before('Read', { file_path })).succeed({ type: 'text', file: { content: 'x'.repeat(1000) } });
    expect(await before('Read', { file_path })).toMatchObject({
      decision: 'deny',
      reason: expect.stringMatching(/limit_exceeded.*Renew it/),
    });
    expect(await decide('Read', { file_path, offset: 5, limit: 10 })).toBe('pass');
    expect((await admin.getCard('main')).used.bytes).toBe(1099);
    const output = await (await before('Grep', { pattern: '1' })).succeed({
      mode: 'content',
      content: 'z'.repeat(999),
    });
    expect(output).toMatchObject({ decision: 'block', hookSpecificOutput: { updatedToolOutput: { mode: 'content' } } });
    expect(JSON.stringify(output)).not.toContain('zzz');
  });
});

describe('a search', () => {
  test('cannot reach out by its pattern', async () => {
    const { box, decide, at } = await hooked();
    symlinkSync(box.home, at('out'));
    for (const pattern of ['**/*.{ts,tsx}', 'src/**', at('**/*.md'), 'app/[...slug]/*', 'app/(shop)/*', 'a.ts']) {
      expect(await decide('Glob', { pattern }), pattern).toBe('pass');
    }
    const outside = [
      '../*',
      '/etc/*',
      '~/*',
      '*/../../*',
      '{..,a}/*',
      '{a,/etc}/*',
      'out/*',
      'vault/*',
      '/**',
      '[.][.]/*',
    ];
    for (const pattern of outside) expect(await decide('Glob', { pattern }), pattern).toBe('deny');
    for (const input of [{ path: '..' }, { path: 'out' }, { glob: '../**' }, { glob: '/etc/*' }, { path: '.env' }]) {
      expect(await decide('Grep', { pattern: 'a', ...input }), JSON.stringify(input)).toBe('deny');
    }
  });

  test('is kept away from what is excepted, and stays possible', async () => {
    const { box, before, decide } = await hooked();
    box.file('KEY', 'src/a.ts');
    expect(await before('Grep', { pattern: 'KEY' })).toMatchObject({ decision: 'pass', input: { pattern: 'KEY' } });
    box.file('KEY', 'app/.env');
    expect((await before('Grep', { pattern: 'KEY', glob: '*' })).input.glob).toBe('* !**/{.env}');
    expect((await before('Grep', { pattern: 'KEY', path: 'src' })).input.glob).toBeUndefined();
    for (const glob of ['.env', '**/.e*', '*.{ts,env}'])
      expect(await decide('Grep', { pattern: 'K', glob })).toBe('deny');
    box.file('KEY', 'vault/a.txt');
    const { decision, reason } = await before('Grep', { pattern: 'KEY' });
    expect(decision).toBe('deny');
    expect(await decide('Grep', { pattern: 'KEY', glob: reason.split('set glob to: ')[1] })).toBe('pass');
  });

  test.skipIf(process.env.CI !== 'true' && spawnSync('rg', ['--version']).error).each([0, 3100])(
    'finds nothing excepted with the real ripgrep, among %i other files',
    async (count) => {
      const rg = execFileSync(join(ROOT, 'infra/ripgrep.sh'), { encoding: 'utf8' }).trim();
      const { box, before } = await hooked({
        scope: { paths: [`${realpathSync(tmpdir())}/**`], except: ['**/.env*', '**/*.pem', '**/.git/config'] },
      });
      for (const name of ['a.ts', 'config', '.ENV', 'x/.env a,b', 'é {x}/k.pem', '.git/config']) box.file('KEY', name);
      for (let index = 0; index < count; index++) box.file('', `many/${index}`);
      for (const glob of [undefined, '*', '**/*']) {
        const globs = (await before('Grep', { pattern: 'KEY', glob })).input.glob
          .split(' ')
          .flatMap((one) => ['-g', one]);
        const stdout = execFileSync(rg, ['--hidden', '-l', ...globs, 'KEY', box.work], { encoding: 'utf8' });
        expect(stdout.trim().split('\n').sort()).toEqual([join(box.work, 'a.ts'), join(box.work, 'config')]);
      }
    },
  );
});
