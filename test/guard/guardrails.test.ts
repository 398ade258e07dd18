import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@permit/client';
import { expect, onTestFinished, test } from 'vitest';
import { buildServer } from '../../services/api/src/server.ts';
import { logCard } from '../support/fixtures.ts';
import { assistant, holdsGuardrails } from '../support/guardrails.ts';
import { memoryLedger } from '../support/memory-ledger.ts';
import { Sandbox } from '../support/sandbox.ts';

async function served() {
  const { ledger, admin } = memoryLedger();
  const app = buildServer({ ledger });
  onTestFinished(() => app.close());
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  const keyOf = async (kind) => (await admin.createKey({ name: kind, kind })).key;
  const client = async (options) => {
    const permit = await connect({ url, subject: 'assistant', ...options });
    onTestFinished(permit.close);
    return permit;
  };
  return { admin, keyOf, client };
}

test('guardrails hold through a guard, and a refusal names them', async () => {
  const { admin, keyOf, client } = await served();
  await holdsGuardrails(admin, await client({ key: await keyOf('executor') }));
});

test('the session given to connect is that of each call and run that names none', async () => {
  const { admin, keyOf, client } = await served();
  const permit = await client({ key: await keyOf('executor'), session: 'chat' });
  for (const send of [permit.call, permit.run])
    for (const session of [undefined, 'own']) await send({ tool: 'any', session });
  expect((await admin.calls()).items.map(({ session }) => session)).toEqual(['chat', 'own', 'chat', 'own']);
});

test("a task from the prompt covers what the prompt names, for the task's subject, until it is closed", async () => {
  const { admin, keyOf, client } = await served();
  await assistant(admin, { scope: { requested: ['emails'] }, otherwise: 'review' });
  const key = await keyOf('executor');
  await expect((await client({ key })).task('Hello')).rejects.toThrow('Give connect an issuerKey');
  const permit = await client({ key, issuerKey: await keyOf('issuer'), subject: 'other' });
  await expect(permit.task('')).rejects.toMatchObject({ path: ['request'] });
  await expect(permit.grant([logCard()])).rejects.toMatchObject({ code: 'forbidden' });

  const task = await permit.task('Send the figures to ann@example.com 👍'.slice(0, -1), { subject: 'assistant' });
  const mail = permit.guard('mail', () => 'sent');
  expect(await mail({ to: 'ann@example.com' }, { task })).toBe('sent');
  await expect(mail({ to: 'eve@example.com' }, { task })).rejects.toMatchObject({ reason: 'approval_required' });
  await task.close();
  await expect(mail({ to: 'ann@example.com' }, { task })).rejects.toMatchObject({ reason: 'task_closed' });
});

test("a guardrail's paths that are written through a link hold where the link leads", async () => {
  const { keyOf, client } = await served();
  const box = new Sandbox();
  for (const name of ['secret/key', 'secret/readme', 'out/draft', 'out/log']) box.file('', `real/${name}`);
  const [real, link] = [join(box.work, 'real'), join(box.work, 'link')];
  symlinkSync(real, link);
  const permit = await client({ key: await keyOf('admin'), cwd: real });
  await permit.grant([
    logCard({ subject: 'assistant', operations: ['read', 'write'], scope: { paths: [`${real}/**`] } }),
  ]);
  const secrets = { targets: { paths: [`${link}/secret/**`], except: [`${link}/secret/readme`] } };
  await permit.apply([
    { guardrail: 'no-edit', when: { effects: ['write'], ...secrets }, then: 'deny' },
    {
      guardrail: 'no-leak',
      when: { effects: ['write'], after: [secrets] },
      unless: { paths: [`${link}/out/log`] },
      then: 'deny',
    },
  ]);
  const answerTo = async (operation, resource) => {
    const { guardrail, reason } = await permit.call({ tool: 'fs.read', operation, resource });
    return guardrail ?? reason;
  };
  expect(await answerTo('write', 'secret/key')).toBe('no-edit');
  expect(await answerTo('write', 'secret/readme')).toBe('allowed');
  expect(await answerTo('write', 'out/draft')).toBe('allowed');
  expect(await answerTo('read', 'secret/key')).toBe('allowed');
  expect(await answerTo('write', 'out/copy')).toBe('no-leak');
  expect(await answerTo('write', 'out/log')).toBe('allowed');
});
