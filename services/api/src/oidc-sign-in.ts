import { createHmac, randomBytes } from 'node:crypto';
import { Problem, type SignInStart } from '@permit/contracts';
import type { Access, Keyring } from '@permit/ledger';
import type { Configuration } from 'openid-client';
import { accessOf, type ClaimOptions, secureUrl } from './oidc-claims.ts';

export interface OidcSignInOptions extends ClaimOptions {
  issuer: string;
  /** The console's client at the issuer. */
  clientId: string;
  /** A public client has none. */
  clientSecret?: string;
  /** Asked for besides `openid`, with spaces or commas between. Default: `profile email`. */
  scopes?: string;
}

const TIMEOUT_SECONDS = 10;
/** Anyone can make the node ask the issuer about a code, so only this many such questions are open at once. */
const MAX_EXCHANGES = 32;

const unreachable = (cause: Error): Problem =>
  new Problem('unavailable', `The identity provider cannot be used (${cause.message}). Try again shortly.`, [], {
    cause,
  });

/**
 * Signs a person in at the issuer, with an authorization code and PKCE. A node keeps nothing between the two steps:
 * the browser's tab holds a random `attempt`, from which any node derives the state, the nonce and the verifier.
 */
export class OidcSignIn {
  readonly #options: OidcSignInOptions;
  readonly #issuer: URL;
  readonly #key: Buffer;
  readonly #publicUrl: () => string;
  #configuration?: Promise<Configuration>;
  #exchanges = 0;

  constructor(options: OidcSignInOptions, keyring: Keyring, publicUrl: () => string) {
    this.#options = options;
    this.#issuer = secureUrl(options.issuer);
    this.#key = keyring.derive('sign-in attempts');
    this.#publicUrl = publicUrl;
  }

  get provider(): string {
    return this.#issuer.host;
  }

  get #redirectUri(): string {
    return `${this.#publicUrl()}/signed-in`;
  }

  #derive(attempt: string, what: 'state' | 'nonce' | 'verifier'): string {
    return createHmac('sha256', this.#key).update(`${what}\n${attempt}`).digest('base64url');
  }

  async #discover(): Promise<Configuration> {
    const client = await import('openid-client');
    const { clientId, clientSecret } = this.#options;
    const authentication = clientSecret ? client.ClientSecretBasic(clientSecret) : client.None();
    const onLoopback = this.#issuer.protocol === 'http:' ? [client.allowInsecureRequests] : [];
    const execute = [client.enableNonRepudiationChecks, ...onLoopback];
    return client.discovery(this.#issuer, clientId, {}, authentication, { execute, timeout: TIMEOUT_SECONDS });
  }

  #configure(): Promise<Configuration> {
    this.#configuration ??= this.#discover().catch((error: Error) => {
      this.#configuration = undefined;
      throw unreachable(error);
    });
    return this.#configuration;
  }

  /** With `fresh`, the issuer asks who the person is even if it knows. */
  async start(fresh: boolean): Promise<SignInStart> {
    const client = await import('openid-client');
    const attempt = randomBytes(32).toString('base64url');
    const scopes = (this.#options.scopes ?? 'profile email').split(/[\s,]+/).filter(Boolean);
    const url = client.buildAuthorizationUrl(await this.#configure(), {
      redirect_uri: this.#redirectUri,
      scope: [...new Set(['openid', ...scopes])].join(' '),
      state: this.#derive(attempt, 'state'),
      nonce: this.#derive(attempt, 'nonce'),
      code_challenge: await client.calculatePKCECodeChallenge(this.#derive(attempt, 'verifier')),
      code_challenge_method: 'S256',
      ...(fresh && { prompt: 'login' }),
    });
    return { url: url.href, attempt };
  }

  async #claimsFor(attempt: string, callback: string): Promise<Record<string, unknown>> {
    const client = await import('openid-client');
    const configuration = await this.#configure();
    try {
      const returnedTo = Object.assign(new URL(this.#redirectUri), { search: callback });
      const tokens = await client.authorizationCodeGrant(configuration, returnedTo, {
        expectedState: this.#derive(attempt, 'state'),
        expectedNonce: this.#derive(attempt, 'nonce'),
        pkceCodeVerifier: this.#derive(attempt, 'verifier'),
      });
      // With a nonce to check, the library has refused an answer that lacks an ID token.
      const claims = tokens.claims() as { sub: string };
      // Many issuers keep groups and roles out of the ID token, and give them here.
      if (!configuration.serverMetadata().userinfo_endpoint) return claims;
      return { ...(await client.fetchUserInfo(configuration, tokens.access_token, claims.sub)), ...claims };
    } catch (error) {
      // The first is how `fetch` fails.
      if (error instanceof TypeError || (error as { code?: string }).code === 'OAUTH_TIMEOUT')
        throw unreachable(error as Error);
      const { error: code, message, cause } = error as Error & { error?: string };
      const challenge = error instanceof client.WWWAuthenticateChallengeError ? error.cause[0] : undefined;
      const why = code ?? challenge?.parameters.error ?? (cause instanceof Error ? cause.message : message);
      throw new Problem('unauthenticated', `The identity provider did not sign you in (${why}). Try again.`);
    }
  }

  /** `callback` is the query with which the issuer sent the browser back. */
  async finish(attempt: string, callback: string): Promise<Access> {
    if (this.#exchanges >= MAX_EXCHANGES) throw new Problem('overloaded', 'Too many sign-ins are under way.');
    this.#exchanges++;
    try {
      return accessOf(await this.#claimsFor(attempt, callback), this.#options, []);
    } finally {
      this.#exchanges--;
    }
  }
}
