import { statSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '@permit/contracts';
import { expect, test } from 'vitest';
import { openApiDocument } from '../../services/api/src/openapi.ts';
import { ROUTES } from '../../services/api/src/routes.ts';
import { logCard, logRead } from '../support/fixtures.ts';
import { eventually, started } from '../support/sandbox.ts';

test('every route in the OpenAPI document that asks for a key refuses a request without one', async () => {
  const { server, key } = await started();
  const { paths } = await server.as().get('/openapi.json');
  const guarded = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { security }]) =>
      security ? [] : [[method.toUpperCase(), path.replace('{id}', 'x')]],
    ),
  );
  expect(guarded).toContainEqual(['POST', '/v1/calls']);
  for (const bad of [undefined, 'nonsense', `${key.slice(0, 12)}${key[12] === 'A' ? 'B' : 'A'}${key.slice(13)}`]) {
    for (const [method, path] of guarded) {
      const { status, headers } = await server.as(bad).send(method, path);
      expect([path, status, headers.get('content-type')]).toEqual([
        path,
        401,
        'application/problem+json; charset=utf-8',
      ]);
    }
  }
});

test('each reference in the OpenAPI document leads to a named schema', () => {
  const document = openApiDocument(ROUTES);
  const names = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g)].map(([, ref]) => ref.split('/').slice(1));
  expect(names).toContainEqual(['components', 'schemas', 'CallRequest']);
  expect(names.filter((path) => path.reduce((outer, step) => outer?.[step], document) === undefined)).toEqual([]);
});

test('bad input gets a problem that names its cause, and records nothing', async () => {
  const { api } = await started();
  const { seq } = await api.get('/v1/checkpoint');
  for (const [path, body, status, detail] of [
    ['/v1/calls', '{"tool":', 400, 'not valid JSON'],
    ['/v1/calls', undefined, 400, 'required'],
    ['/v1/calls', logRead({ tenant: 'other' }), 400, 'tenant: is not a known field'],
    ['/v1/calls', [logRead(), logRead({ tool: 7 })], 400, '[1].tool'],
    ['/v1/calls', Buffer.from([0x22, 0xff, 0x22]), 400, 'UTF-8'],
    ['/v1/calls', `{"tool":"x","args":{"a":${'['.repeat(50)}${']'.repeat(50)}}}`, 400, 'nests deeper'],
    ['/v1/calls', Array(LIMITS.list + 1).fill(logRead()), 413, 'at most'],
    ['/v1/cards', '{"limit":{"calls":1,"calls":9}}', 400, 'limit.calls: is repeated'],
    ['/v1/cards', logCard({ limit: { byts: 1 } }), 400, 'limit.byts'],
    ['/v1/cards/none/revoke', undefined, 404, 'no card none'],
    ['/v1/nowhere', undefined, 404, 'no such route'],
  ]) {
    expect(await api.send('POST', path, body)).toMatchObject({
      status,
      body: { status, detail: expect.stringContaining(detail) },
    });
  }
  expect((await api.send('GET', '/v1/calls?subjet=reader')).body.detail).toContain('subjet');
  expect((await api.get('/v1/checkpoint')).seq).toBe(seq);
});

test('a list gets a list of answers in its order, and an item that fails gets its own problem', async () => {
  const { api } = await started();
  await api.post('/v1/cards', logCard({ limit: { calls: 2 } }));
  const answers = await api.post(
    '/v1/calls',
    ['a', 'b/c', 'ü'].map((id) => logRead({ id })),
  );
  expect(answers.map(({ call, reason }) => [call, reason])).toEqual([
    ['a', 'allowed'],
    ['b/c', 'allowed'],
    ['ü', 'limit_exceeded'],
  ]);
  const reports = await api.post(
    '/v1/outcomes',
    ['a', 'ü'].map((call) => ({ call, status: 'succeeded' })),
  );
  expect(reports).toMatchObject([{ state: 'succeeded' }, { status: 409 }]);
  expect((await api.get('/v1/calls/b%2Fc')).state).toBe('started');
});

test('YAML is not parsed for a key that may send none', async () => {
  const { box, server } = await started();
  const agent = server.as(await box.key('agent', 'agent', '--subject', 's'));
  expect((await agent.send('POST', '/v1/cards', 'a: [', { 'content-type': 'application/yaml' })).status).toBe(403);
});

test('a card may be sent as YAML', async () => {
  const { api } = await started();
  const yaml = 'id: y\nsubject: s\ntools: [t]\noperations: [read]\nscope: {}\nlimit: {calls: 1}\nttl: 1h\n';
  expect((await api.send('POST', '/v1/cards', yaml, { 'content-type': 'application/yaml' })).body.id).toBe('y');
});

test('SIGTERM answers the requests that were taken, and exits cleanly', async () => {
  const { server, api } = await started();
  await api.post('/v1/cards', logCard());
  const { call } = await api.post('/v1/calls', logRead());
  const waiting = api.get(`/v1/calls/${call}?wait=60s`);
  // This later request has been through the server, so the one before it has arrived.
  await api.get(`/v1/calls/${call}?wait=500ms`);
  expect([await server.kill('SIGTERM'), (await waiting).state]).toEqual([0, 'started']);
});

test('a server records what time ends, with no request', async () => {
  const { api } = await started();
  await api.post('/v1/cards', logCard({ id: 'brief', ttl: '1s' }));
  const { items } = await eventually('an expiry event', () =>
    api.get('/v1/events?type=card.expired').then((page) => page.items.length && page),
  );
  expect(items).toMatchObject([{ card: 'brief', by: 'system' }]);
});

test('the data folder and its secrets are for their owner alone', async () => {
  const { box } = await started();
  const modes = ['.', 'keyring.json', 'log.db', 'log.db-wal'].map(
    (name) => statSync(join(box.data, name)).mode & 0o077,
  );
  expect(modes).toEqual([0, 0, 0, 0]);
});
