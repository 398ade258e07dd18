import { setTimeout as sleep } from 'node:timers/promises';
import { asList, Problem } from '@permit/contracts';
import type { Access } from '@permit/ledger';
import type { JWTPayload, JWTVerifyGetKey } from 'jose';
import { LRUCache } from 'lru-cache';
import { accessOf, type ClaimOptions, refused, secureUrl } from './oidc-claims.ts';

export interface OidcOptions extends ClaimOptions {
  issuer: string;
  /** A token that has `aud` must name this. */
  audience?: string;
  /** A token that has no `aud` must have one of these as its `client_id`. */
  tokenClients?: string[];
  /** By default, found through the issuer's discovery document. */
  jwksUrl?: string;
}

const ALGORITHMS = 'RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519'.split(' ');
/** A key that the issuer withdraws stops working within twice this time. */
const REMEMBER_MS = 60_000;
const MAX_REMEMBERED = 10_000;
const FETCH_TIMEOUT_MS = 5000;
/** However many tokens name unknown keys, the issuer is asked once in this time. */
const COOLDOWN_MS = 1000;
/** How far the issuer's clock may be ahead. A token's end gets no such grace. */
const SKEW_SECONDS = 30;

/** Turns a JWT of the configured issuer into an agent's access, and an approver's or an auditor's if it says so. */
export class Oidc {
  readonly #options: OidcOptions;
  readonly #verified = new LRUCache<string, { access: Access; until_ms: number }>({ max: MAX_REMEMBERED });
  #keys?: Promise<JWTVerifyGetKey>;

  constructor(options: OidcOptions) {
    secureUrl(options.jwksUrl ?? options.issuer);
    this.#options = options;
  }

  async #discover(): Promise<string> {
    const { issuer } = this.#options;
    const url = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
    const response = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    const found = (await response.json()) as { issuer?: string; jwks_uri?: string };
    if (found.issuer !== issuer || !found.jwks_uri) throw new Error(`${url} does not describe the issuer ${issuer}`);
    return found.jwks_uri;
  }

  async #loadKeys(): Promise<JWTVerifyGetKey> {
    try {
      const url = secureUrl(this.#options.jwksUrl ?? (await this.#discover()));
      const { createRemoteJWKSet, errors } = await import('jose');
      const keys = createRemoteJWKSet(url, {
        cooldownDuration: COOLDOWN_MS,
        cacheMaxAge: REMEMBER_MS,
        timeoutDuration: FETCH_TIMEOUT_MS,
      });
      return async (header, jws) => {
        const mayBeBehind = keys.coolingDown;
        try {
          return await keys(header, jws);
        } catch (error) {
          if (!mayBeBehind || !(error instanceof errors.JWKSNoMatchingKey)) throw error;
          // The issuer may have begun to use this key just after its keys were read.
          await sleep(COOLDOWN_MS + 10);
          return keys(header, jws);
        }
      };
    } catch (error) {
      this.#keys = undefined;
      throw error;
    }
  }

  #checkAudience({ aud, client_id }: JWTPayload): void {
    const { audience, tokenClients = [] } = this.#options;
    if (aud === undefined && tokenClients.some((client) => client === client_id)) return;
    if (aud === undefined) throw refused('it has no aud, and no client_id that --oidc-token-clients names');
    if (!asList(aud).some((named) => named === audience)) throw refused('its aud names another audience');
  }

  async #verify(token: string): Promise<JWTPayload> {
    const { errors, jwtVerify } = await import('jose');
    const { issuer } = this.#options;
    const keyFor: JWTVerifyGetKey = async (header, jws) => {
      try {
        this.#keys ??= this.#loadKeys();
        return await (await this.#keys)(header, jws);
      } catch (cause) {
        if (cause instanceof errors.JWKSNoMatchingKey || cause instanceof errors.JWKSMultipleMatchingKeys) throw cause;
        const why = `The issuer's keys cannot be read (${(cause as Error).message})`;
        throw new Problem('unavailable', `${why}, so no token can be checked. Try again shortly.`, [], { cause });
      }
    };
    try {
      const checks = { issuer, algorithms: ALGORITHMS, requiredClaims: ['exp'], clockTolerance: SKEW_SECONDS };
      const { payload } = await jwtVerify(token, keyFor, checks);
      if (Date.now() >= (payload.exp as number) * 1000) throw refused('it has expired');
      this.#checkAudience(payload);
      return payload;
    } catch (error) {
      if (error instanceof Problem) throw error;
      throw refused(error instanceof errors.JOSEError ? error.message : 'it cannot be verified');
    }
  }

  async accessFor(token: string): Promise<Access> {
    const known = this.#verified.get(token);
    if (known && Date.now() < known.until_ms) return known.access;
    const claims = await this.#verify(token);
    const access = accessOf(claims, this.#options, ['agent']);
    this.#verified.set(token, { access, until_ms: Math.min((claims.exp as number) * 1000, Date.now() + REMEMBER_MS) });
    return access;
  }
}
