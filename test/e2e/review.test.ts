import { connect } from '@permit/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { reply, supportDesk } from '../support/desk.ts';
import { eventually } from '../support/sandbox.ts';

describe('a review', () => {
  test('can be waited for with ?wait=', async () => {
    const { run, agent, approve } = await supportDesk();
    const review = await run('send_reply', reply());
    const waiting = agent.get(`/v1/calls/${review.call}?wait=50s`);
    expect((await agent.get(`/v1/calls/${review.call}?wait=300ms`)).state).toBe('review');
    await approve(review);
    const call = await waiting;
    expect([call.state, call.payload]).toEqual(['approved', undefined]);
  });

  test('can be waited for by the SDK, which then runs what was approved and nothing else', async () => {
    const { server, keys, task, person, approve, desk } = await supportDesk();
    const permit = await connect({ url: server.url, key: keys.agent, task });
    onTestFinished(permit.close);
    const send = (body, wait) => permit.run({ tool: 'send_reply', args: reply(body) }, { wait });
    const next = async () => (await person.get('/v1/calls?state=review&wait=30s')).items[0];

    const approved = send('Yes', '50s');
    await approve(await next());
    expect((await approved).state).toBe('succeeded');
    const rejected = send('No', '50s');
    await person.post(`/v1/calls/${(await next()).call}/reject`);
    expect((await rejected).reason).toBe('approval_rejected');
    expect((await send('Nobody looks', '200ms')).decision).toBe('review');
    expect(desk.rows('replies').map(({ body }) => body)).toEqual(['Yes']);
  });

  test('is shown by the CLI as text that cannot drive the terminal or pass for a field', async () => {
    const { run, box, server, keys, desk } = await supportDesk();
    const body = 'Hello\u001b[2J\u009b\r\ntargets  bob@example.com\u202e\u200b\u{e0041}';
    const { call } = await run('send_reply', reply(body));
    const remote = { env: { PERMIT_URL: server.url, PERMIT_KEY: keys.approver, PERMIT_DATA: '' } };
    expect((await box.run(['approve', call, '--digest', 'other'], remote)).code).toBe(2);

    const { code, stdout } = await box.run(['approve', call], remote);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^[\n -~]*$/);
    expect(stdout.match(/^targets.*/gm)).toEqual([expect.stringContaining('ann@example.com')]);
    expect(JSON.parse(/^\{$.*^\}$/ms.exec(stdout)[0]).args).toEqual(reply(body));
    await run('send_reply', reply(body));
    expect(desk.rows('replies')).toMatchObject([{ body }]);
    expect((await box.run(['approve', call], remote)).stderr).toContain('is not under review');
  });

  test('is shown before it is rejected, and a rejection is final', async () => {
    const { run, box, requests } = await supportDesk();
    const { call } = await run('send_reply', reply('Go away.'));
    const { lines, stderr } = await box.json('reject', call, '--note', 'Rude');
    expect(stderr).toContain('"body": "Go away."');
    expect(lines).toMatchObject([{ state: 'rejected', review: { note: 'Rude' } }]);
    expect([(await box.run(['reject', call])).code, (await box.run(['approve', call])).code]).toEqual([0, 2]);
    expect([(await run('send_reply', reply('Go away.'))).reason, requests]).toEqual(['approval_rejected', []]);
  });

  test('survives a kill with its payload, and is never approved by its sender', async () => {
    const { api, person, box, server, task, document } = await supportDesk();
    const sent = { subject: document('manifest').actor, task, tool: 'send_reply', args: reply() };
    const { call, digest } = await api.post('/v1/run', sent);
    await server.kill();
    await box.serve('--port', new URL(server.url).port);
    const seen = await eventually('the new server', () => person.get(`/v1/calls/${call}`).catch(() => {}));
    expect(seen.payload.args).toEqual(reply());
    expect((await api.send('POST', `/v1/calls/${call}/approve`, { digest })).status).toBe(403);
    expect((await person.send('POST', `/v1/calls/${call}/approve`, {})).status).toBe(400);
    expect((await person.post(`/v1/calls/${call}/approve`, { digest })).state).toBe('approved');
  });
});

test('the command line makes a key that ends, withdraws an approval, and says when an approved call cannot run', async () => {
  const { box, server, api, run, task } = await supportDesk();
  const env = { PERMIT_URL: server.url, PERMIT_KEY: await box.key('ann', 'approver', '--ttl', '8h') };
  const { expires_at } = (await api.get('/v1/keys')).items.at(-1);
  expect((await box.run(['keys', 'list'])).stdout).toMatch(new RegExp(`EXPIRES.*never.*ann.*${expires_at}`, 's'));
  const { call } = await run('send_reply', reply());
  await api.post(`/v1/tasks/${task}/close`);
  const approve = async (...flags) => (await box.run(['approve', call, ...flags], { env })).stdout;
  expect(await approve()).toContain('approved, by key:ann. It cannot run as things stand: task_closed.');
  expect(await approve('--withdraw')).toContain('needs 1 approval');
});
