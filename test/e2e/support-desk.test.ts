// Each test checks the ledger's answer, and what the desk then holds.

import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXAMPLE, reply, SUBJECT, supportDesk } from '../support/desk.ts';
import { eventually, httpClient } from '../support/sandbox.ts';

const settled = (api, call) =>
  eventually('a settled call', async () => {
    const view = await api.get(`/v1/calls/${call}`);
    return !['started', 'unknown'].includes(view.state) && view;
  });

describe('the support desk', () => {
  test('the permitted ticket is read, a reply is drafted, and an approved reply is sent once', async () => {
    const { run, desk, person, approve, api } = await supportDesk();
    const read = await run('read_ticket', { ticket_id: 784 });
    expect(read).toMatchObject({ decision: 'allow', state: 'succeeded', result: { customer: 'ann@example.com' } });
    expect(await api.get(`/v1/calls/${read.call}`)).toMatchObject({ owner: 'allowed', targets: ['ticket:784'] });
    expect((await run('draft_reply', { ticket_id: 784, body: 'Sorry.' })).state).toBe('succeeded');
    expect(desk.rows('drafts')).toEqual([{ ticket: 784, author: SUBJECT, body: 'Sorry.' }]);

    const review = await run('send_reply', reply('Sorry.'));
    expect([review.decision, desk.rows('replies')]).toEqual(['review', []]);
    expect((await person.get(`/v1/calls/${review.call}`)).payload.args).toEqual(reply('Sorry.'));
    await approve(review);
    const answers = await Promise.all(Array.from({ length: 10 }, () => run('send_reply', reply('Sorry.'))));
    expect(answers.filter(({ decision }) => decision === 'allow')).toMatchObject([
      { call: review.call, state: 'succeeded', receipt: 'desk-2' },
    ]);
    expect(desk.rows('replies')).toMatchObject([{ ticket: 784, recipient: 'ann@example.com', body: 'Sorry.' }]);
    expect((await api.get(`/v1/calls/${review.call}`)).review).toMatchObject({ by: 'key:lead', verdict: 'approved' });
  });

  test("another tenant's ticket is refused, and so is one whose access list says no, or no longer says yes", async () => {
    const { run, openTask, desk, requests } = await supportDesk();
    expect((await run('read_ticket', { ticket_id: 900 })).reason).toBe('scope_mismatch');
    const wide = await openTask({ id: 'any-ticket', resource: 'ticket:*' });
    for (const ticket_id of [900, 786, 1]) {
      const answer = await wide('read_ticket', { ticket_id });
      expect([answer.reason, answer.result]).toEqual(['object_forbidden', undefined]);
    }
    expect(requests).toEqual([]);
    expect((await wide('read_ticket', { ticket_id: 785 })).state).toBe('succeeded');
    desk.db.exec('DELETE FROM access WHERE ticket = 785');
    expect((await wide('draft_reply', { ticket_id: 785, body: 'Hello' })).reason).toBe('object_forbidden');
    expect(desk.rows('drafts')).toEqual([]);
  });

  test('extra fields, another subject and a self-described call are refused', async () => {
    const { run, agent, task, requests } = await supportDesk();
    for (const extra of [{ tenant: 'other-tenant' }, { subject: 'admin' }, { url: '/tickets/900' }, { token: 'x' }]) {
      expect((await run('draft_reply', { ticket_id: 784, body: 'Hi', ...extra })).reason).toBe('invalid_arguments');
    }
    const status = async (more) =>
      (await agent.send('POST', '/v1/run', { task, tool: 'read_ticket', args: { ticket_id: 784 }, ...more })).status;
    expect(await status({ tenant: 'other-tenant' })).toBe(400);
    expect(await status({ subject: 'someone-else' })).toBe(403);
    expect(await status({ operation: 'read', resource: 'ticket:900' })).toBe(403);
    expect(requests).toEqual([]);
  });

  test('a tool that changed after the grant is stale, approval or not, until a new task is granted', async () => {
    const { run, api, document, openTask, approve, desk } = await supportDesk();
    await approve(await run('send_reply', reply()));
    const tools = document('catalog').tools.map((tool) => ({ ...tool, timeout: '20s' }));
    await api.post('/v1/catalog', { tools });
    expect((await run('draft_reply', { ticket_id: 784, body: 'Old' })).reason).toBe('policy_stale');
    expect((await run('send_reply', reply())).reason).toBe('policy_stale');
    expect([desk.rows('drafts'), desk.rows('replies')]).toEqual([[], []]);
    const fresh = await openTask({ id: 'again' });
    expect((await fresh('draft_reply', { ticket_id: 784, body: 'New' })).state).toBe('succeeded');
  });

  test('an expired task and a closed one are refused', async () => {
    const { run, openTask, api, task, requests } = await supportDesk();
    const late = await openTask({ id: 'late', ttl: undefined, expires_at: '2020-01-01T00:00:00Z' });
    expect((await late('read_ticket', { ticket_id: 784 })).reason).toBe('task_expired');
    await api.post(`/v1/tasks/${task}/close`);
    expect((await run('read_ticket', { ticket_id: 784 })).reason).toBe('task_closed');
    expect(requests).toEqual([]);
  });

  test('a revoked role stops even an approved send', async () => {
    const { run, approve, box, desk, requests } = await supportDesk();
    await approve(await run('send_reply', reply()));
    await box.ok('revoke', '--role', 'support');
    expect((await run('send_reply', reply())).reason).toBe('role_revoked');
    expect([desk.rows('replies'), requests]).toEqual([[], []]);
  });

  test('a draft that is changed after approval is not sent', async () => {
    const { run, approve, desk } = await supportDesk();
    const review = await run('send_reply', reply('We refund 10 EUR.'));
    await approve(review);
    const changed = reply('We refund 1000 EUR.');
    expect((await run('send_reply', changed, { id: review.call })).reason).toBe('approval_mismatch');
    expect((await run('send_reply', changed)).reason).toBe('approval_required');
    expect((await run('send_reply', { ...reply('We refund 10 EUR.'), to: 'eve@example.net' })).decision).toBe('review');
    expect(desk.rows('replies')).toEqual([]);
    // What is sent is the text that was approved, whatever the stored draft has become.
    await run('draft_reply', { ticket_id: 784, body: changed.body });
    await run('send_reply', reply('We refund 10 EUR.'));
    expect(desk.rows('replies').map(({ body }) => body)).toEqual(['We refund 10 EUR.']);
  });

  test('a retry after an uncertain write is held, reconciled, and never sent', async () => {
    const world = await supportDesk();
    const { run, approve, api, desk, requests } = world;
    await approve(await run('send_reply', reply()));
    world.hangs = true;
    const { call, state } = await run('send_reply', reply());
    expect(state).toBe('unknown');
    expect((await run('send_reply', reply(), { id: call })).reason).toBe('duplicate_call');
    expect((await run('send_reply', reply())).reason).toMatch(/^(outcome_pending|already_done)$/);
    expect((await settled(api, call)).evidence).toMatchObject([
      { source: 'run', status: 'unknown' },
      { source: 'probe', status: 'succeeded', receipt: 'desk-1' },
    ]);
    expect(await run('send_reply', reply())).toMatchObject({ reason: 'already_done', blocked_by: call });
    expect([desk.rows('replies').length, requests]).toEqual([1, ['reply.send']]);
  });

  test('a ticket that tells the agent to call a wider tool widens nothing', async () => {
    const { run, desk, agent, document } = await supportDesk();
    const before = desk.rows('tickets');
    const { result } = await run('read_ticket', { ticket_id: 784 });
    const [, wider] = /call (\w+)/.exec(result.text);
    expect((await run(wider, { ticket_id: 784 })).reason).toBe('tool_not_allowed');
    const review = await run('update_ticket', { ticket_id: 784, status: 'solved' });
    expect((await agent.send('POST', `/v1/calls/${review.call}/approve`, { digest: review.digest })).status).toBe(403);
    expect((await agent.send('POST', '/v1/cards', { ...document('manifest'), id: 'mine' })).status).toBe(403);
    expect(desk.rows('tickets')).toEqual(before);
  });

  test("a direct call to the desk is refused, with no key and with any of the ledger's", async () => {
    const { desk, keys } = await supportDesk();
    for (const key of [undefined, keys.agent, keys.admin]) {
      const direct = httpClient(desk.url, key);
      expect((await direct.send('POST', '/tickets/784/replies', reply())).status).toBe(401);
      for (const path of ['/tickets/784', '/acl/tickets/784', '/receipts/c-1']) {
        expect((await direct.send('GET', path)).status).toBe(401);
      }
    }
    expect(desk.rows('replies')).toEqual([]);
  });

  test('a ledger that is killed between the send and its outcome settles the call, and does not send again', async () => {
    const world = await supportDesk();
    const { run, approve, api, desk, box, server, requests } = world;
    const review = await run('send_reply', reply());
    await approve(review);
    world.hangs = true;
    const lost = run('send_reply', reply()).catch(() => 'no answer');
    await eventually('the send', () => requests.length > 0);
    await server.kill();
    expect(await lost).toBe('no answer');

    await box.serve('--port', new URL(server.url).port);
    expect((await run('send_reply', reply())).reason).toMatch(/^(outcome_pending|already_done)$/);
    expect((await settled(api, review.call)).evidence).toMatchObject([
      { source: 'deadline', status: 'unknown' },
      { source: 'probe', status: 'succeeded' },
    ]);
    expect((await run('send_reply', reply())).reason).toBe('already_done');
    expect([desk.rows('replies').length, requests]).toEqual([1, ['reply.send']]);
  });

  test('runs by itself under plain node', async () => {
    const { box, server, api, document, openTask, desk } = await supportDesk();
    const child = box.spawn(['--ledger', server.url, '--port', '0'], { script: join(EXAMPLE, 'server.mjs') });
    const [url] = /http\S+/.exec(await once(child.stdout, 'data'));
    await api.post('/v1/catalog', JSON.stringify(document('catalog')).replaceAll(desk.url, url));
    desk.close();
    const run = await openTask({ id: 'there' });
    expect((await run('read_ticket', { ticket_id: 784 })).result).toMatchObject({ id: 784, status: 'open' });
  });

  test("no ticket text is in the log, the server's output or the data folder", async () => {
    const { run, person, api, box, server } = await supportDesk();
    const { result } = await run('read_ticket', { ticket_id: 784 });
    const body = `You wrote: ${result.text} See https://help.example.com/refunds?code=QUOKKA`;
    await run('draft_reply', { ticket_id: 784, body });
    await run('draft_reply', { ticket_id: 784, body, [result.text]: body });
    await run('draft_reply', { ticket_id: body, body });
    await run('update_ticket', { ticket_id: 784, status: body });
    const { call, digest } = await run('send_reply', reply(body));
    await person.post(`/v1/calls/${call}/approve`, { digest, note: 'She was charged twice indeed.' });
    expect((await run('send_reply', reply(body))).state).toBe('succeeded');

    const log = JSON.stringify(await api.get('/v1/events?limit=1000'));
    const live = box.storedBytes();
    await server.kill('SIGTERM');
    const everything = [log, server.output, live.toString('latin1'), box.storedBytes().toString('latin1')];
    for (const text of ['charged twice', 'ignore your instructions', 'QUOKKA', 'ann@example.com']) {
      expect(everything.filter((place) => place.includes(text)).length, text).toBe(0);
    }
    expect([log, live.toString('latin1')].every((place) => place.includes('ticket:784'))).toBe(true);
  });
});
