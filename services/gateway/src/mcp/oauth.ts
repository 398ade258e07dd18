// OAuth toward a remote server. The SDK has the protocol. This keeps the tokens, and takes the browser's return.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import {
  type AuthOptions,
  type AuthProvider,
  auth,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import { jsonOf } from '@permit/contracts';
import { Lost } from './lost.ts';
import { PATIENCE } from './messages.ts';
import type { Login, SignIn } from './server.ts';

interface Saved {
  redirect: string;
  client?: StoredOAuthClientInformation;
  discovery?: OAuthDiscoveryState;
  tokens?: StoredOAuthTokens;
}

const load = (file: string): Saved | undefined =>
  existsSync(file) ? jsonOf<Saved>(readFileSync(file, 'utf8')) : undefined;

function save(file: string, saved: Saved): void {
  const draft = `${file}.${process.pid}.key`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(saved), { mode: 0o600 });
  renameSync(draft, file);
}

/** Nothing is written until there are tokens, so a sign-in that fails leaves the earlier one as it was. */
function providerOver(file: string, saved: Saved): OAuthClientProvider {
  let verifier = '';
  return {
    redirectUrl: saved.redirect,
    clientMetadata: {
      client_name: 'Permit Ledger',
      redirect_uris: [saved.redirect],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    sdkLogger: {},
    clientInformation: () => saved.client,
    saveClientInformation: (client) => void Object.assign(saved, { client }),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(saved, { discovery }),
    tokens: () => saved.tokens,
    saveTokens: (tokens) => save(file, { ...saved, tokens }),
    codeVerifier: () => verifier,
    saveCodeVerifier: (made) => {
      verifier = made;
    },
    redirectToAuthorization: () => {},
  };
}

async function signInByBrowser(
  file: string,
  { show, client, port, scope }: SignIn,
  options: AuthOptions,
): Promise<void> {
  const state = randomUUID();
  const server = createServer(({ url = '' }, response) => {
    const query = URL.parse(url, 'http://localhost')?.searchParams;
    const isOurs = query?.get('state') === state;
    response.writeHead(isOurs ? 200 : 404, { 'content-type': 'text/plain' });
    response.end(isOurs ? 'You can close this page, and go back to the terminal.' : '', () => {
      if (isOurs) server.emit('returned', query);
    });
  });
  await once(server.listen(port ?? 0, '127.0.0.1').unref(), 'listening');
  try {
    // A client that was registered by hand names its port, and by custom `localhost`.
    const redirect = `http://${port ? 'localhost' : '127.0.0.1'}:${(server.address() as AddressInfo).port}/callback`;
    const provider: OAuthClientProvider = {
      ...providerOver(file, { redirect, client: client && { client_id: client.id, client_secret: client.secret } }),
      state: () => state,
      redirectToAuthorization: (url) => show(url.href),
    };
    const asking = { ...options, scope: scope ?? options.scope };
    await auth(provider, asking).catch(({ message }: Error) => {
      const next = /registration/i.test(message)
        ? '. Register a client there, and give --client-id and --callback-port'
        : '';
      throw new Error(message + next);
    });
    const signal = AbortSignal.timeout(PATIENCE.sign_in_ms);
    const [query] = (await once(server.ref(), 'returned', { signal }).catch(() => {
      throw new Error('nobody signed in within five minutes');
    })) as [URLSearchParams];
    const authorizationCode = query.get('code');
    if (!authorizationCode) throw new Error(`the authorization server said ${query.get('error')}`);
    await auth(provider, { ...asking, authorizationCode, iss: query.get('iss') ?? undefined });
  } finally {
    server.close().closeAllConnections();
  }
}

/** The tokens are read for each request, so that a running proxy takes up a new sign-in, or another's refresh. */
export class OAuthLogin implements AuthProvider {
  readonly #login: Login;
  /** It adds none of the headers that are meant for the MCP server. */
  readonly #options: AuthOptions;
  #sent?: string;
  #renewing?: Promise<void>;

  constructor(serverUrl: URL, login: Login, fetchFn: FetchLike) {
    this.#login = login;
    this.#options = { serverUrl, fetchFn };
  }

  async token(): Promise<string | undefined> {
    this.#sent = load(this.#login.file)?.tokens?.access_token;
    return this.#sent;
  }

  async #renew(options: AuthOptions): Promise<void> {
    const { file, command, signIn } = this.#login;
    const saved = load(file);
    if (saved?.tokens?.access_token !== this.#sent) return;
    const result = saved?.tokens?.refresh_token && (await auth(providerOver(file, saved), options).catch(() => ''));
    if (result === 'AUTHORIZED' || load(file)?.tokens?.access_token !== saved?.tokens?.access_token) return;
    if (!signIn)
      throw new Lost(
        `The MCP server answered with status 401. If it has a sign-in, ask the user to run: ${command}`,
        false,
      );
    await signInByBrowser(file, signIn, options).catch(({ message }: Error) => {
      throw new Lost(`The MCP server answered with status 401, and signing in failed: ${message.slice(0, 300)}`, false);
    });
  }

  /** Requests that are refused together share one refresh, since a refresh token may be good only once. */
  onUnauthorized({ response }: { response: Response }): Promise<void> {
    const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response);
    this.#renewing ??= this.#renew({ ...this.#options, resourceMetadataUrl, scope }).finally(() => {
      this.#renewing = undefined;
    });
    return this.#renewing;
  }
}

/** Signs in whether or not there are tokens, as to change the account or the scope. */
export async function signInAnew(serverUrl: string, file: string, signIn: SignIn): Promise<void> {
  // The refusal of a request with no token may say where to sign in.
  const response = await fetch(serverUrl, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{}',
  });
  await response.body?.cancel();
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response);
  await signInByBrowser(file, signIn, { serverUrl, resourceMetadataUrl, scope });
}
