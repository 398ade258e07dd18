import { localAccess } from '@permit/ledger';
import { expect, test, vi } from 'vitest';
import { logCard, logRead } from '../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { buildServer } from './server.ts';
import { Sessions } from './sessions.ts';
import { SignInLinks } from './sign-in-links.ts';

function served() {
  const world = memoryLedger();
  const links = new SignInLinks(() => world.clock.now_ms);
  const app = buildServer({ ledger: world.ledger, links });
  const send = (method, url, token, payload) =>
    app.inject({ method, url, payload, headers: token ? { authorization: `Bearer ${token}` } : {} });
  const newCode = () => links.make('http://127.0.0.1', localAccess('default')).split('#code=')[1];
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

test('a request that waits is shown nothing once its session has ended', async () => {
  const { session, send, grant, admin, ledger } = served();
  await grant(logCard({ requires_human_for: ['read'] }));
  const { token } = await session();
  const sleeps = vi.spyOn(ledger.runtime, 'sleep');
  const waiting = send('GET', '/v1/calls?state=review&wait=20s', token).then(({ statusCode }) => statusCode);
  await vi.waitFor(() => expect(sleeps).toHaveBeenCalledWith(100), 10_000);
  await send('POST', '/v1/sign-out', token);
  await admin.call(logRead());
  expect(await waiting).toBe(401);
});

test('a session is served by every node, ends on all at once, and cannot be altered or read from the store', async () => {
  const { ledger } = memoryLedger();
  const [one, other] = [new Sessions(ledger), new Sessions(ledger)];
  const access = { tenant: 'default', actor: 'user:ann', kinds: ['approver'] };
  const { token } = await one.open(access, 60_000);
  expect(await other.accessFor(token)).toEqual(access);
  for (const altered of [token.replace('_0', '_9'), token.slice(0, -1), `${token.slice(0, -43)}${'A'.repeat(43)}`])
    await expect(other.accessFor(altered)).rejects.toMatchObject({ status: 401 });

  const { vault } = ledger.parts.store;
  const [{ id }] = await vault.list('_sessions', '', 10);
  const [{ data }] = await vault.get('_sessions', [id]);
  expect(id + Buffer.from(data)).not.toMatch(new RegExp(`user:ann|${token.split('.')[1]}`));
  expect([await other.end(token), await one.end(token)]).toEqual([true, false]);
  await expect(one.accessFor(token)).rejects.toMatchObject({ status: 401 });
});

test('ended sessions do not pile up, and live ones are kept', async () => {
  const { ledger, clock } = memoryLedger();
  const sessions = new Sessions(ledger);
  const access = { tenant: 'default', actor: 'user:ann', kinds: ['approver'] };
  const { token } = await sessions.open(access, 7_200_000);
  for (let count = 0; count < 500; count++) await sessions.open(access, 1000);
  clock.pass('1h');
  await sessions.open(access, 1000);
  expect(await ledger.parts.store.vault.list('_sessions', '', 1000)).toHaveLength(2);
  expect(await sessions.accessFor(token)).toEqual(access);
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
