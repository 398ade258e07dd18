import { setTimeout as sleep } from 'node:timers/promises';
import { asList, Id, isRecord, type KeyKind, own, Problem, TenantName } from '@permit/contracts';
import type { Access } from '@permit/ledger';
import type { JWTPayload, JWTVerifyGetKey } from 'jose';

export interface OidcOptions {
  issuer: string;
  audience: string;
  /** By default, found through the issuer's discovery document. */
  jwksUrl?: string;
  /** Default: `sub`. */
  subjectClaim?: string;
  /** Default: `tenant`. */
  tenantClaim?: string;
  /** The one tenant of an issuer whose tokens name none. A token that names another is refused. */
  tenant?: string;
  /** Default: `roles`. It holds a list, or names between spaces. */
  rolesClaim?: string;
  /** Default: `permit.approver`. */
  approverRole?: string;
  /** Default: `permit.auditor`. */
  auditorRole?: string;
}

const ALGORITHMS = 'RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519'.split(' ');
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** A key that the issuer withdraws stops working within twice this time. */
const REMEMBER_MS = 60_000;
const MOST_REMEMBERED = 10_000;
const FETCH_TIMEOUT_MS = 5000;
/** However many tokens name unknown keys, the issuer is asked once in this time. */
const COOLDOWN_MS = 1000;
/** How far the issuer's clock may be ahead. A token's end gets no such grace. */
const SKEW_SECONDS = 30;

/** Whoever could alter the issuer's keys on their way here could be any user. */
function secureUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname))) return url;
  throw new Error(`The OIDC issuer and its keys need https, or http on loopback: ${text}`);
}

/** A claim by its whole name, such as a URL, or else by a dotted path. */
const claimOf = (claims: JWTPayload, name: string): unknown =>
  own(claims, name) ??
  name.split('.').reduce<unknown>((value, step) => (isRecord(value) ? own(value, step) : undefined), claims);

/** Some issuers number their users and tenants. */
const nameOf = (claim: unknown): unknown => (Number.isSafeInteger(claim) ? String(claim) : claim);

const refused = (why: string): Problem => new Problem('unauthenticated', `This token is refused: ${why}.`);

/** Turns a JWT of the configured issuer into an agent's access, and an approver's or an auditor's if it says so. */
export class Oidc {
  readonly #options: OidcOptions;
  readonly #verified = new Map<string, { access: Access; until_ms: number }>();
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

  #accessOf(claims: JWTPayload): Access {
    const { subjectClaim = 'sub', tenantClaim = 'tenant', rolesClaim = 'roles', tenant: only } = this.#options;
    const { approverRole = 'permit.approver', auditorRole = 'permit.auditor' } = this.#options;
    const subject = Id.safeParse(nameOf(claimOf(claims, subjectClaim))).data;
    const tenant = TenantName.safeParse(nameOf(claimOf(claims, tenantClaim)) ?? only).data;
    if (subject === undefined) throw refused(`its claim ${subjectClaim} names no subject`);
    if (tenant === undefined || tenant !== (only ?? tenant))
      throw refused(`its claim ${tenantClaim} names no tenant that is served here`);
    const given = claimOf(claims, rolesClaim);
    const roles = typeof given === 'string' ? given.split(' ') : asList(given);
    const kinds: KeyKind[] = ['agent'];
    if (roles.includes(approverRole)) kinds.push('approver');
    if (roles.includes(auditorRole)) kinds.push('auditor');
    return { tenant, actor: `user:${subject}`, subject, kinds };
  }

  async #verify(token: string): Promise<JWTPayload> {
    const { errors, jwtVerify } = await import('jose');
    const { issuer, audience } = this.#options;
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
      const checks = {
        issuer,
        audience,
        algorithms: ALGORITHMS,
        requiredClaims: ['exp'],
        clockTolerance: SKEW_SECONDS,
      };
      const { payload } = await jwtVerify(token, keyFor, checks);
      if (Date.now() >= (payload.exp as number) * 1000) throw refused('it has expired');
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
    const access = this.#accessOf(claims);
    if (this.#verified.size >= MOST_REMEMBERED) this.#verified.clear();
    this.#verified.set(token, { access, until_ms: Math.min((claims.exp as number) * 1000, Date.now() + REMEMBER_MS) });
    return access;
  }
}
