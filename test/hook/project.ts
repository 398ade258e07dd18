// A git project under the default policy, with the hook and the ledger in this process.

import { execFileSync } from 'node:child_process';
import { methodsOf, permitOver } from '@permit/client';
import { renewCards } from '@permit/ledger';
import { onTestFinished, vi } from 'vitest';
import { defaultPolicy } from '../../services/cli/src/init/hook/default-policy.ts';
import { placesOf } from '../../services/cli/src/init/hook/places.ts';
import { cardHere, readPolicy } from '../../services/cli/src/init/hook/policy.ts';
import { BUILT_IN_TOOLS, HOSTS, handle, readEvent } from '../../services/gateway/src/hook/index.ts';
import { hostOver } from '../support/hook-host.ts';
import { memoryLedger } from '../support/memory-ledger.ts';
import { Sandbox } from '../support/sandbox.ts';

const TRACKED = [
  'src/a.js',
  'package.json',
  'README.md',
  'scripts/test.sh',
  'tools/build/make.js',
  '.github/workflows/ci.yml',
];
const UNTRACKED = ['.env', '.env.example', 'certs/dev.pem', '.claude/settings.local.json', 'dist/a.js', 'test.sh'];

export async function project({ host = 'claude-code', edit = (policy) => policy, ...more } = {}) {
  const box = new Sandbox();
  vi.stubEnv('HOME', box.home);
  onTestFinished(() => vi.unstubAllEnvs());
  for (const name of [...TRACKED, ...UNTRACKED]) box.file('{}', name);
  for (const args of [
    ['init', '-q'],
    ['add', ...TRACKED],
  ])
    execFileSync('git', args, { cwd: box.work, env: box.env });

  const memory = memoryLedger();
  const permit = permitOver(methodsOf(memory.admin), {}, async () => {});
  await memory.define(...BUILT_IN_TOOLS);
  const policy = await readPolicy(box.file(edit(await defaultPolicy('12h')), '.permit/policy.yaml'));
  const places = await placesOf(box.work, [HOSTS[host]]);
  await permit.grant(policy.cards.map((card) => cardHere(card, { subject: 'coder', places }).value));

  const prompt = memory.ledger.as({ tenant: 'default', actor: 'prompt', kinds: ['approver'] });
  const setting = {
    host: HOSTS[host],
    permit,
    subject: 'coder',
    project: box.work,
    approver: prompt,
    programs: () => policy.programs,
    renew: () => renewCards(memory.ledger, 'default', 'prompt', { subject: 'coder', project: box.work }),
    renewal: () => 'Renew it.',
    approval: (call) => `permit approve ${call}`,
    ...more,
  };
  const agent = hostOver(box.work, async (fields) => {
    const event = readEvent(setting.host, fields);
    return event && handle(setting, event);
  });
  const run = (command, fields) => agent.before('Bash', { command }, fields);
  const calls = async (filter) => (await memory.admin.calls(filter)).items;
  return { box, setting, ...memory, ...agent, run, calls };
}
