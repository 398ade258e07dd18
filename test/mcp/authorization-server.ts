// A real OAuth server, whose one user agrees to everything, and a stand-in for that user's browser.

import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { onTestFinished } from 'vitest';

/** With `clients`, it registers no others. */
export async function authorizationServer(clients) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(url, {
    clients,
    cookies: { keys: ['test'] },
    scopes: ['tools'],
    ttl: { Interaction: 600, Grant: 600, Session: 600, AccessToken: 600, RefreshToken: 600 },
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: !clients },
      resourceIndicators: { getResourceServerInfo: () => ({ scope: 'tools', accessTokenFormat: 'opaque' }) },
    },
  });
  const [access, refresh, headers] = [[], [], []];
  provider.on('access_token.saved', (token) => access.push(token));
  provider.on('refresh_token.saved', (token) => refresh.push(token));
  const serve = provider.callback();
  server.on('request', async (request, response) => {
    headers.push(request.headers);
    if (!request.url.startsWith('/interaction/')) return serve(request, response);
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: 'ann', clientId: params.client_id });
    grant.addOIDCScope('tools');
    grant.addResourceScope(params.resource, 'tools');
    await provider.interactionFinished(request, response, {
      login: { accountId: 'ann' },
      consent: { grantId: await grant.save() },
    });
  });
  const destroy = (tokens) => Promise.all(tokens.map((token) => token.destroy()));
  return {
    url,
    headers,
    accepts: async (authorization = '') =>
      Boolean(await provider.AccessToken.find(authorization.slice('Bearer '.length))),
    expireAccessTokens: () => destroy(access),
    revokeAll: () => destroy([...access, ...refresh]),
  };
}

/** Follows redirects, with cookies. */
export async function browse(url, cookies = new Map()) {
  const response = await fetch(url, { redirect: 'manual', headers: { cookie: [...cookies.values()].join('; ') } });
  for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
  const next = response.headers.get('location');
  if (next) return browse(new URL(next, url), cookies);
  if (!response.ok) throw new Error(`The browser got ${response.status}: ${await response.text()}`);
}
