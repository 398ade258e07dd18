import { localAccess } from '@permit/ledger';
import { expect, test } from 'vitest';
import { logCard, logRead } from '../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { buildServer } from './server.ts';
import { SignIns } from './sign-ins.ts';

function served() {
  const world = memoryLedger();
  const signIns = new SignIns(() => world.clock.now_ms);
  const app = buildServer({ ledger: world.ledger, signIns });
  const send = (method, url, token, payload) =>
    app.inject({ method, url, payload, headers: token ? { authorization: `Bearer ${token}` } : {} });
  const newCode = () => signIns.link('http://127.0.0.1', localAccess('default')).split('#code=')[1];
  const signIn = (code) => send('POST', '/v1/sign-in', undefined, { code });
  return { ...world, send, newCode, signIn, session: async () => (await signIn(newCode())).json() };
}

test('a code opens one session, once, within ten minutes', async () => {
  const { newCode, signIn, send, clock } = served();
  const [code, late] = [newCode(), newCode()];
  expect((await send('GET', '/v1/whoami', code)).statusCode).toBe(401);
  const tries = await Promise.all([signIn(code), signIn(code), signIn('guess')]);
  expect(tries.map(({ statusCode }) => statusCode)).toEqual([200, 401, 401]);
  clock.pass('10m');
  expect((await signIn(late)).statusCode).toBe(401);
});

test('a session ends after two hours, or on signing out', async () => {
  const { session, send, clock } = served();
  const [kept, left] = [await session(), await session()];
  const status = async ({ token }) => (await send('GET', '/v1/whoami', token)).statusCode;
  await send('POST', '/v1/sign-out', left.token);
  expect([await status(kept), await status(left)]).toEqual([200, 401]);
  clock.pass('2h');
  expect(await status(kept)).toBe(401);
});

test("a session acts under the person's name, and cannot approve what it sent", async () => {
  const { session, send, events } = served();
  const { token, actor } = await session();
  await send('POST', '/v1/cards', token, logCard({ requires_human_for: ['read'] }));
  expect(actor).toMatch(/^local:./);
  expect((await events()).at(-1)).toMatchObject({ type: 'card.granted', by: actor });
  const { call, digest } = (await send('POST', '/v1/calls', token, logRead())).json();
  expect((await send('POST', `/v1/calls/${call}/approve`, token, { digest })).statusCode).toBe(403);
});

test('the OpenAPI document says that signing in needs no key', async () => {
  const { paths } = (await served().send('GET', '/openapi.json')).json();
  expect(paths['/v1/sign-in'].post.security).toEqual([]);
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(['/v1/head', '/v1/counts', '/v1/trials']));
});
