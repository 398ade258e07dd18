import { expect, test } from 'vitest';
import { CLIENT, identityProvider } from '../../../test/support/identity-provider.ts';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { buildServer } from './server.ts';
import { Sessions } from './sessions.ts';

const PUBLIC_URL = 'https://permit.test/behind/a/prefix';
const PEOPLE = {
  ann: { roles: ['permit.approver'], groups: ['finance', 7, { not: 'a name' }], email: 'ann@ours.test' },
  bob: { roles: 'staff permit.auditor', groups: 'not finance', email: 'ann@ours.test', email_verified: false },
  eve: { roles: ['staff'] },
};

/** Two nodes of one ledger. A sign-in starts at one and finishes at the other. */
async function served(options = {}, client = undefined) {
  const idp = await identityProvider(PUBLIC_URL, PEOPLE, client);
  const { ledger, clock } = memoryLedger();
  const signIn = { issuer: idp.url, clientId: CLIENT.id, clientSecret: CLIENT.secret, tenant: 'default', ...options };
  const [one, other] = [1, 2].map(() => buildServer({ ledger, signIn: { ...signIn, publicUrl: () => PUBLIC_URL } }));
  const start = (payload = {}) => one.inject({ method: 'POST', url: '/v1/sign-in/start', payload });
  const finish = (payload) => other.inject({ method: 'POST', url: '/v1/sign-in/finish', payload });
  const visit = async (form) => {
    const { url, attempt } = (await start()).json();
    return { attempt, callback: await idp.visit(url, form) };
  };
  const whoami = (token) => one.inject({ url: '/v1/whoami', headers: { authorization: `Bearer ${token}` } });
  const as = async (name) => finish(await visit({ name }));
  const accessOf = async (name) => new Sessions(ledger).accessFor((await as(name)).json().token);
  return { idp, clock, start, finish, visit, whoami, as, accessOf };
}

test("a person's roles and groups come from their claims, and a session never acts as an agent", async () => {
  const { accessOf, as } = await served();
  expect(await accessOf('ann')).toMatchObject({ actor: 'user:ann', kinds: ['approver'], groups: ['finance', '7'] });
  expect(await accessOf('bob')).toMatchObject({ kinds: ['auditor'], groups: ['not finance'] });
  expect((await as('eve')).json()).toMatchObject({ status: 403, detail: expect.stringContaining('permit.approver') });
});

test('where a group is the role, a part of its name is not', async () => {
  const { as } = await served({ rolesClaim: 'groups', approverRole: 'finance' });
  expect([(await as('ann')).statusCode, (await as('bob')).statusCode]).toEqual([200, 403]);
  const spaced = await served({ rolesClaim: 'groups', approverRole: 'not finance' });
  expect(await spaced.accessOf('bob')).toMatchObject({ kinds: ['approver'] });
});

test('a session lasts as long as the operator says', async () => {
  const { as, whoami, clock } = await served({ session_ms: 60_000 });
  const { token } = (await as('ann')).json();
  expect((await whoami(token)).statusCode).toBe(200);
  clock.pass('1m');
  expect((await whoami(token)).statusCode).toBe(401);
});

test('a code works once, and only for the attempt that asked for it', async () => {
  const { visit, finish } = await served();
  const [mine, theirs] = [await visit({ name: 'ann' }), await visit({ name: 'bob' })];
  const state = new URLSearchParams(mine.callback).get('state');
  const wrong = [theirs.callback, theirs.callback.replace(/state=[^&]*/, `state=${state}`), '', '?code=x'];
  for (const callback of wrong) expect((await finish({ ...mine, callback })).statusCode, callback).toBe(401);
  expect([(await finish(mine)).statusCode, (await finish(mine)).statusCode]).toEqual([200, 401]);
});

test('a public client signs in, and an address that is not verified names nobody', async () => {
  const options = { clientSecret: undefined, subjectClaim: 'email' };
  const { as } = await served(options, { token_endpoint_auth_method: 'none' });
  expect((await as('ann')).json().actor).toBe('user:ann@ours.test');
  expect((await as('bob')).json().detail).toContain('not verified');
});

test('a refusal by the provider, a wrong secret and an outage each name their cause', async () => {
  const { idp, visit, finish, as } = await served({ clientSecret: 'wrong' });
  expect((await finish(await visit({ deny: 1 }))).json().detail).toContain('access_denied');
  expect((await as('ann')).json().detail).toContain('invalid_client');
  const begun = await visit({ name: 'ann' });
  idp.close();
  expect((await finish(begun)).statusCode).toBe(503);
});
