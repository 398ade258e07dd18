import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { logCard, logRead } from '../support/fixtures.ts';
import { CLI, ROOT, Sandbox } from '../support/sandbox.ts';

const EXAMPLE = join(ROOT, 'examples/policy');

test("the example's CI steps work against a server, and a plan says what a change would have stopped", async () => {
  const box = new Sandbox();
  const policy = join(box.work, 'policy');
  cpSync(EXAMPLE, policy, { recursive: true });
  const keys = [
    (await box.ok('keys', 'create', 'ci', '--as', 'auditor')).key,
    (await box.ok('keys', 'create', 'deploy', '--as', 'admin')).key,
  ];
  const server = await box.serve();
  const jobs = [...readFileSync(join(EXAMPLE, 'README.md'), 'utf8').matchAll(/```sh\n(.*?)```/gs)];
  const job = async (index) => {
    const env = { ...box.env, PERMIT_URL: server.url, PERMIT_KEY: keys[index], NODE: process.execPath, CLI };
    const script = `permit() { "$NODE" "$CLI" "$@"; }\n${jobs[index][1]}`;
    return (await promisify(execFile)('sh', ['-ec', script], { cwd: box.work, env })).stdout;
  };
  await job(1);
  const api = server.as(keys[1]);
  await api.post('/v1/cards', {
    id: 't',
    actor: 'assistant-ann',
    purpose: 'assist',
    request: 'Refund customer 7',
    ttl: '1h',
  });
  const refund = (amount) =>
    api.post('/v1/calls', { subject: 'assistant-ann', task: 't', tool: 'refund', args: { customer: '7', amount } });
  expect([(await refund(100)).reason, (await refund(400)).reason]).toEqual(['allowed', 'allowed']);

  const file = join(policy, 'rules/guardrails.yaml');
  writeFileSync(
    file,
    readFileSync(file, 'utf8')
      .replace('amount: 500', 'amount: 300')
      .replace(/---\nguardrail: no-leak.*/s, ''),
  );
  await expect(job(0)).rejects.toMatchObject({ stdout: expect.stringContaining('Failed: 2') });
  const scenarios = join(policy, 'scenarios.yaml');
  writeFileSync(scenarios, readFileSync(scenarios, 'utf8').replace(/ {2}- name: a customer gets.*/s, ''));
  expect(await job(0)).toMatch(
    /change +guardrail +large-refunds +when\nremove +guardrail +no-leak.*2 changes. Of 2 recorded calls, 1 would/s,
  );
  await job(1);
  expect(await refund(301)).toMatchObject({ decision: 'review', guardrail: 'large-refunds' });
  expect((await box.json('guardrails', '--each', 'customer:7')).lines).toMatchObject([
    { reviewed: 1 },
    { used: { amount: 500 } },
  ]);
  const metrics = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${keys[0]}` } });
  expect(await metrics.text()).toContain('permit_guardrail_stops_total{decision="review"} 1');

  rmSync(join(policy, 'rules'), { recursive: true });
  mkdirSync(join(policy, 'rules'));
  await expect(job(1)).rejects.toThrow('no policy in it');
});

test("the README's first example prints what it shows", async () => {
  const [, command, shown] = /```console\n\$ permit (.*?)\n(.*?)```/s.exec(
    readFileSync(join(ROOT, 'README.md'), 'utf8'),
  );
  const args = command.split(' ').map((word) => (word.startsWith('examples/') ? join(ROOT, word) : word));
  expect((await new Sandbox().run(args)).stdout).toBe(shown);
});

test('paths are relative to their file, and a slip is named by its file, line and field', async () => {
  const box = new Sandbox();
  mkdirSync(join(box.work, 'policy'));
  const write = (name, text) => writeFileSync(join(box.work, 'policy', name), text);
  write('card.json', JSON.stringify(logCard({ scope: { paths: ['../logs/**'] } })));
  write('guardrail.yaml', 'guardrail: g\nwhen:\n  targets: { paths: [../logs/secret/**] }\nthen: deny\n');
  const calls = ['a', 'secret/a'].map((name) => JSON.stringify(logRead({ resource: join(box.work, 'logs', name) })));
  writeFileSync(join(box.work, 'calls.jsonl'), calls.join('\n'));
  expect((await box.json('check', 'policy', 'calls.jsonl')).lines.map(({ reason }) => reason)).toEqual([
    'allowed',
    'guardrail_denied',
  ]);
  write('guardrail.yaml', 'guardrail: g\nthen: deny\nwhen:\n  above: { amont: 5 }\n');
  expect((await box.run(['plan', 'policy'])).stderr).toContain('guardrail.yaml:4: when.above.amont:');
  expect(existsSync(box.data)).toBe(false);
});

test('what stops or erases fails on a mistyped folder or tenant, names what exists, and makes nothing', async () => {
  const box = new Sandbox();
  await box.ok('keys', 'create', 'root', '--as', 'admin');
  const commands = [['freeze'], ['revoke', 'k'], ['erase', '--address', 'a@b.test'], ['retention', '1d']];
  for (const command of commands) {
    const [folder, tenant] = await Promise.all([
      box.run([...command, '--data', `${box.data}2`]),
      box.run([...command, '--tenant', 'defualt']),
    ]);
    expect(folder).toMatchObject({ code: 2, stderr: expect.stringContaining(`There is one in ${box.data}`) });
    expect(tenant).toMatchObject({ code: 2, stderr: expect.stringContaining('Its tenants are: default.') });
  }
  expect(existsSync(`${box.data}2`)).toBe(false);
});

test('a long file of calls with a bad last line is refused in little memory, and none is sent', async () => {
  const box = new Sandbox({ NODE_OPTIONS: '--max-old-space-size=96' });
  writeFileSync(join(box.work, 'calls.jsonl'), `${`${JSON.stringify(logRead())}\n`.repeat(100_000)}{bad\n`);
  expect(await box.run(['call', 'calls.jsonl'])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(':100001:'),
  });
});
