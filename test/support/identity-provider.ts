// A real OpenID provider on loopback. Only its login page is ours: it asks for a name, and no password.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair } from 'jose';
import Provider from 'oidc-provider';
import { onTestFinished } from 'vitest';

export const CLIENT = { id: 'permit-console', secret: 'a secret: with/odd+letters' };
const LOGIN_PAGE =
  '<form method="post"><label>Name <input name="name"></label><button>Log in</button><button name="deny" value="1">Deny</button></form>';

async function logIn(provider, request, response) {
  if (request.method === 'GET') return response.writeHead(200, { 'content-type': 'text/html' }).end(LOGIN_PAGE);
  const form = new URLSearchParams(await text(request));
  if (form.has('deny')) return provider.interactionFinished(request, response, { error: 'access_denied' });
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: form.get('name'), clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { login: { accountId: form.get('name') }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

/** `people` has each person's claims. It gives roles and groups only at its userinfo endpoint, and requires PKCE. */
export async function identityProvider(publicUrl, people, client = { client_secret: CLIENT.secret }) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const url = `http://127.0.0.1:${server.address().port}`;
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  const provider = new Provider(url, {
    clients: [{ client_id: CLIENT.id, redirect_uris: [`${publicUrl}/signed-in`], ...client }],
    jwks: { keys: [await exportJWK(privateKey)] },
    cookies: { keys: ['for tests'] },
    claims: { profile: ['roles', 'groups'], email: ['email', 'email_verified'] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
  });
  const serve = provider.callback();
  server.on('request', (request, response) =>
    request.url.startsWith('/interaction/') ? logIn(provider, request, response) : serve(request, response),
  );

  /** Does what a browser would from `start` on, and gives the query with which it is sent back. */
  const visit = async (start, form) => {
    const cookies = new Map();
    for (let at = new URL(start); ; ) {
      if (at.origin !== url) return at.search;
      const init = at.pathname.startsWith('/interaction/') && { method: 'POST', body: new URLSearchParams(form) };
      const cookie = [...cookies.values()].join('; ');
      const response = await fetch(at, { ...init, headers: { cookie }, redirect: 'manual' });
      for (const set of response.headers.getSetCookie()) cookies.set(set.split('=')[0], set.split(';')[0]);
      if (!response.headers.has('location')) throw new Error(await response.text());
      at = new URL(response.headers.get('location'), at);
    }
  };
  return { url, close, visit };
}
