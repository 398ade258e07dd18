// Revision 2026-07-28, with the official SDK at both ends, and the HTTP listener.

import { symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tool } from '../support/fixtures.ts';
import { eventually } from '../support/sandbox.ts';
import { answerOf, reasonOf, STATELESS, Stage } from './support.ts';

async function staged(upstream = 'stdio') {
  const stage = await Stage.open({ PERMIT_UPSTREAM_TOKEN: 'upstream-token' });
  await stage.permit.apply([
    { tools: [tool('read', 'read', { path: 'path' }), tool('hang', 'write'), tool('confirm', 'delete')] },
  ]);
  await stage.grant({
    id: 'card',
    tools: ['read', 'hang', 'confirm'],
    operations: ['read', 'write', 'delete'],
    scope: { paths: [`${stage.work}/**`] },
    requires_human_for: ['delete'],
  });
  const { command, seen } = stage.fixture('stateless-server');
  const server =
    upstream === 'http' ? [(await stage.listening([command[2], '--http'], { script: command[1] })).url] : command;
  return { stage, server, seen };
}

const eliciting = (reply = () => {}) => ({
  ...STATELESS,
  capabilities: { elicitation: { form: {} } },
  setup: (client) =>
    client.setRequestHandler('elicitation/create', async () => {
      await reply();
      return { action: 'accept', content: {} };
    }),
});

async function approved(stage, client) {
  const { call, digest } = answerOf(await client.use('confirm'));
  await stage.permit.approve(call, { digest });
  return call;
}

test.each([
  ['stdio', 'stdio'],
  ['stdio', 'http'],
  ['http', 'stdio'],
  ['http', 'http'],
])('from a client over %s to a server over %s', async (transport, upstream) => {
  const { stage, server, seen } = await staged(upstream);
  symlinkSync(join(stage.work, 'réel'), join(stage.work, 'link'));
  const client = await stage.client(await stage.front(transport, server), eliciting());
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['read', 'hang', 'confirm']);

  const steps = [];
  const read = await client.use(
    'read',
    { path: join(stage.work, 'link') },
    { onprogress: (step) => steps.push(step) && stage.file('', 'heard') },
  );
  expect([read.content[0].text, steps]).toEqual([join(stage.work, 'réel'), [{ progress: 1 }]]);
  expect(reasonOf(await client.use('read', { path: '/elsewhere' }))).toBe('scope_mismatch');
  expect(reasonOf(await client.use('secret'))).toBe('tool_not_allowed');

  // The server asks a question, and the client sends the call again with the reply. That is one call.
  const call = await approved(stage, client);
  expect((await client.use('confirm')).content[0].text).toBe('done');
  expect((await stage.permit.getCall(call)).state).toBe('succeeded');
  expect((await stage.permit.getCard('card')).used.calls).toBe(2);

  const cancel = new AbortController();
  const hanging = client.use('hang', {}, { signal: cancel.signal }).catch(() => {});
  await eventually('the call', () => seen().includes('started'));
  cancel.abort();
  await Promise.all([hanging, stage.state('unknown'), eventually('the cancel', () => seen().includes('cancelled'))]);
  expect(seen()).toEqual(['confirmed', 'started', 'cancelled']);

  const subscription = await client.listen({ toolsListChanged: true, resourceSubscriptions: ['note://a'] });
  expect(subscription.honoredFilter).toEqual({ toolsListChanged: true });
  await subscription.close();
});

test.each([
  ['announces its own changes', 'stdio', []],
  ['announces none', 'http', ['--quiet', '--http']],
])('a revoke is announced, and no cache outlasts it, with a server that %s', async (_, transport, flags) => {
  const {
    stage,
    server: [node, script, journal],
  } = await staged();
  const server =
    flags.length > 0 ? [(await stage.listening([journal, ...flags], { script })).url] : [node, script, journal];
  await stage.grant({
    id: 'notes',
    tools: ['resources/read'],
    operations: ['read'],
    scope: { resources: ['resource:*'] },
  });
  let changes = 0;
  const client = await stage.client(await stage.front(transport, server), STATELESS);
  client.setNotificationHandler('notifications/tools/list_changed', () => changes++);
  expect(client.getServerCapabilities().tools.listChanged).toBe(true);
  expect((await client.listen({ toolsListChanged: true })).honoredFilter).toEqual({ toolsListChanged: true });
  expect((await client.readResource({ uri: 'note://kept' })).contents).toHaveLength(1);

  for (const card of ['notes', 'card']) await stage.permit.revokeCard(card);
  await expect(client.readResource({ uri: 'note://kept' })).rejects.toThrow('card_revoked');
  // Any list makes the proxy look at the cards, so this test need not wait for its next poll.
  await client.listResources();
  await eventually('an announcement', () => changes > 0);
  expect((await client.listTools()).tools).toEqual([]);
});

test('a call that paused for a question does not go on after a revoke', async () => {
  const { stage, server, seen } = await staged();
  const client = await stage.client(
    stage.proxy(server),
    eliciting(() => stage.permit.revokeCard('card')),
  );
  await approved(stage, client);
  expect(reasonOf(await client.use('confirm'))).toBe('card_revoked');
  expect(seen()).toEqual([]);
});

test('clients of both revisions share a listener, and each hears only its own progress', async () => {
  const { stage, server } = await staged();
  const listener = await stage.listener(server);
  const clients = await Promise.all([STATELESS, STATELESS, {}].map((options) => stage.client(listener, options)));
  let all = 0;
  const heard = await Promise.all(
    clients.map(async (client, index) => {
      let steps = 0;
      const onprogress = () => {
        steps++;
        if (++all === clients.length) stage.file('', 'heard');
      };
      const { content } = await client.use('read', { path: `${stage.work}/${index}` }, { onprogress });
      return [content[0].text.at(-1), steps];
    }),
  );
  expect(heard).toEqual([
    ['0', 1],
    ['1', 1],
    ['2', 1],
  ]);
});

test('the listener is on loopback, wants its token, and turns away another Host or Origin', async () => {
  const { stage, server } = await staged();
  const { url, token } = await stage.listener(server);
  expect(new URL(url).hostname).toBe('127.0.0.1');
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '1' } };
  const initialize = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
  const usual = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  const status = (headers, body = initialize) =>
    new Promise((resolve, reject) => {
      request(url, { method: 'POST', agent: false, headers: { ...usual, ...headers } }, (response) =>
        resolve(response.resume().statusCode),
      )
        .on('error', reject)
        .end(body);
    });
  expect(await status({ authorization: '' })).toBe(401);
  expect(await status({ authorization: 'Bearer wrong' })).toBe(401);
  expect(await status({ host: 'rebound.test' })).toBe(403);
  expect(await status({ origin: 'http://page.test' })).toBe(403);
  expect(await status({ 'content-type': 'text/plain' })).toBe(415);
  expect(await status({ 'content-length': 11 * 1024 * 1024 })).toBe(413);
  expect(await status({}, '{')).toBe(400);
  expect(await status({ 'mcp-session-id': 'guess' }, '{"jsonrpc":"2.0","id":1,"method":"ping"}')).toBe(404);
  expect(await status({})).toBe(200);
});
