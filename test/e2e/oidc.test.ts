import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Oidc } from '../../services/api/src/oidc.ts';
import { reply, SUBJECT, supportDesk, TENANT } from '../support/desk.ts';
import { listen, Sandbox } from '../support/sandbox.ts';

const now = () => Math.floor(Date.now() / 1000);

async function newKey(kid, alg = 'ES256') {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  return { kid, alg, privateKey, jwk: { ...(await exportJWK(publicKey)), kid, alg } };
}

/** A stand-in for an identity provider: discovery, a key set, and tokens. */
async function provider(alg) {
  const idp = { keys: [await newKey('first', alg)], down: false, reads: 0 };
  const { url } = await listen(({ request, reply }) => {
    if (idp.down) return reply(503);
    if (request.url !== '/keys') return reply(200, { issuer: url, jwks_uri: `${url}/keys` });
    idp.reads++;
    return reply(200, { keys: idp.keys.map(({ jwk }) => jwk) });
  });
  const claims = (more) => ({ iss: url, aud: 'permit', sub: SUBJECT, tenant: TENANT, exp: now() + 600, ...more });
  const token = (more, { kid, alg, privateKey } = idp.keys[0]) =>
    new SignJWT(claims(more)).setProtectedHeader({ alg, kid }).sign(privateKey);
  const oidc = (more) => new Oidc({ issuer: url, audience: 'permit', ...more });
  return Object.assign(idp, { url, claims, token, oidc });
}

const statusOf = async (oidc, token) =>
  oidc.accessFor(await token).then(
    () => 200,
    ({ status }) => status,
  );

function passSeconds(seconds) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + seconds * 1000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

describe('a JWT', () => {
  test('acts as its subject in its tenant, and approves only with the role, and only for others', async () => {
    const idp = await provider('RS256');
    const { server, task, desk, api } = await supportDesk({}, '--oidc-issuer', idp.url, '--oidc-audience', 'permit');
    const as = async (claims) => server.as(await idp.token(claims));
    const send = { task, tool: 'send_reply', args: reply() };
    const user = await as({ roles: ['permit.approver'] });
    const { call, digest } = await user.post('/v1/run', send);
    const approval = async (client) => (await client.send('POST', `/v1/calls/${call}/approve`, { digest })).status;

    expect((await user.send('POST', '/v1/run', { ...send, subject: 'lead' })).status).toBe(403);
    expect((await user.send('GET', '/v1/events')).status).toBe(403);
    expect((await (await as({ tenant: 'other-tenant' })).post('/v1/run', send)).reason).toBe('task_unknown');
    expect(await approval(user)).toBe(403);
    expect(await approval(await as({ sub: 'lead', roles: ['admin', 'approver'] }))).toBe(403);
    expect(await approval(await as({ sub: 'lead', roles: ['permit.approver'], tenant: 'other-tenant' }))).toBe(404);
    expect(await approval(await as({ sub: 'lead', roles: ['permit.approver'], exp: now() - 1 }))).toBe(401);
    expect(await approval(await as({ sub: 'lead', roles: ['permit.approver'] }))).toBe(200);
    expect((await user.post('/v1/run', send)).state).toBe('succeeded');
    expect((await api.get(`/v1/calls/${call}`)).review.by).toBe('user:lead');
    expect(desk.rows('replies')).toMatchObject([{ author: SUBJECT }]);

    const viaExecutor = await api.post('/v1/run', { ...send, subject: SUBJECT, args: reply('Again') });
    const own = await user.send('POST', `/v1/calls/${viaExecutor.call}/approve`, { digest: viaExecutor.digest });
    expect(own.status).toBe(403);
  });

  test('needs the issuer, the audience, an end in the future, a subject and a tenant', async () => {
    const idp = await provider();
    const oidc = idp.oidc();
    const faults = [
      ...[{ iss: `${idp.url}/other` }, { iss: undefined }, { aud: 'other' }, { aud: undefined }],
      ...[{ exp: now() }, { exp: undefined }, { nbf: now() + 300 }],
      ...[{ sub: undefined }, { sub: 'a\nb' }, { tenant: undefined }, { tenant: '../x' }, { tenant: [TENANT] }],
    ];
    for (const fault of faults) expect(await statusOf(oidc, idp.token(fault)), JSON.stringify(fault)).toBe(401);
    expect(await statusOf(oidc, idp.token({ aud: ['other', 'permit'], nbf: now() + 5 }))).toBe(200);
  });

  test('may have a client_id in place of an audience, where the operator names that client', async () => {
    const idp = await provider();
    const statuses = (oidc) =>
      Promise.all(
        [{ client_id: 'agents' }, { client_id: 'other' }, {}, { client_id: 'agents', aud: 'other' }].map((claims) =>
          statusOf(oidc, idp.token({ aud: undefined, ...claims })),
        ),
      );
    expect(await statuses(idp.oidc({ tokenClients: ['agents'] }))).toEqual([200, 401, 401, 401]);
    expect(await statuses(idp.oidc({ tokenClients: ['agents'], audience: undefined }))).toEqual([200, 401, 401, 401]);
    expect(await statuses(idp.oidc({ audience: 'agents' }))).toEqual([401, 401, 401, 401]);
  });

  test("needs the issuer's own signature: not none, not HS256 on the public key, not another key", async () => {
    const idp = await provider();
    const oidc = idp.oidc();
    const [header, , signature] = (await idp.token()).split('.');
    const tokens = [
      new UnsecuredJWT(idp.claims()).encode(),
      idp.token({}, { kid: 'first', alg: 'HS256', privateKey: Buffer.from(JSON.stringify(idp.keys[0].jwk)) }),
      idp.token({}, await newKey('first')),
      [header, (await idp.token({ sub: 'lead' })).split('.')[1], signature].join('.'),
      'not-a-token',
    ];
    for (const token of tokens) expect(await statusOf(oidc, token)).toBe(401);
  });

  test('ends on time, even if it was accepted a moment before', async () => {
    const idp = await provider();
    const [oidc, token] = [idp.oidc(), await idp.token({ exp: now() + 40 })];
    expect(await statusOf(oidc, token)).toBe(200);
    passSeconds(40);
    expect(await statusOf(oidc, token)).toBe(401);
  });

  test('is accepted at once under a new key, and refused within two minutes under a withdrawn one', async () => {
    const idp = await provider();
    const [oidc, old, second] = [idp.oidc(), await idp.token(), await newKey('second')];
    expect(await statusOf(oidc, old)).toBe(200);
    idp.keys.unshift(second);
    expect(await statusOf(oidc, idp.token())).toBe(200);
    idp.keys.pop();
    passSeconds(120);
    expect([await statusOf(oidc, old), await statusOf(oidc, idp.token())]).toEqual([401, 200]);
  });

  test('with an unknown key does not make the ledger flood the issuer', async () => {
    const idp = await provider();
    const [oidc, stranger] = [idp.oidc(), await newKey('stranger')];
    await statusOf(oidc, idp.token());
    const tokens = await Promise.all(
      Array.from({ length: 50 }, (_, kid) => idp.token({}, { ...stranger, kid: `${kid}` })),
    );
    expect(new Set(await Promise.all(tokens.map((token) => statusOf(oidc, token))))).toEqual(new Set([401]));
    expect(idp.reads).toBeLessThan(10);
  });

  test('gets a 503 while the issuer is down, and works when it is back', async () => {
    const idp = await provider();
    const oidc = idp.oidc();
    const statuses = [];
    for (const down of [true, false, true, false]) {
      idp.down = down;
      statuses.push(await statusOf(oidc, idp.token()));
      passSeconds(61);
    }
    expect(statuses).toEqual([503, 200, 503, 200]);
    await expect(idp.oidc({ issuer: `${idp.url}/` }).accessFor(await idp.token())).rejects.toThrow('does not describe');
  });

  test('has its claims mapped as configured', async () => {
    const idp = await provider();
    const mapped = idp.oidc({
      ...{ subjectClaim: 'user.id', tenantClaim: 'https://example.com/org', rolesClaim: 'scope' },
      ...{ approverRole: 'approve', auditorRole: 'audit' },
    });
    const claims = { user: { id: 42 }, 'https://example.com/org': 'acme', scope: 'openid audit', roles: ['approve'] };
    expect(await mapped.accessFor(await idp.token(claims))).toEqual({
      ...{ tenant: 'acme', subject: '42', actor: 'user:42' },
      kinds: ['agent', 'auditor'],
      groups: [],
    });
    const single = idp.oidc({ issuer: 'urn:idp', jwksUrl: `${idp.url}/keys`, tenant: 'acme' });
    expect((await single.accessFor(await idp.token({ iss: 'urn:idp', tenant: undefined }))).tenant).toBe('acme');
    expect(await statusOf(single, idp.token({ iss: 'urn:idp' }))).toBe(401);
  });

  test('is not taken from an issuer that is set up by halves, or whose keys travel in clear', async () => {
    expect(() => new Oidc({ issuer: 'http://id.example.com', audience: 'permit' })).toThrow('https');
    const { code, stderr } = await new Sandbox().run(['serve', '--port', '0', '--oidc-issuer', 'http://127.0.0.1:1']);
    expect([code, stderr]).toEqual([2, expect.stringContaining('--oidc-audience')]);
  });
});
