import { hash } from 'node:crypto';
import { DELEGATION_ISSUER, DELEGATION_TYPE, type Delegation, Problem } from '@permit/contracts';
import type { JWTVerifyGetKey } from 'jose';

export interface VerifierOptions {
  /** The URL of the ledger's `/.well-known/jwks.json`, or that document itself. */
  keys: string | { keys: object[] };
  /** This destination's origin, as the catalog's URLs have it. */
  audience: string;
}

export interface DelegatedRequest {
  method: string;
  /** The path and query as they arrived, alone or after the audience. */
  url: string;
  authorization: string | null | undefined;
  /** As it arrived, before any parsing. */
  body?: string | Uint8Array;
}

export interface Expectation {
  /** Default: `run`. */
  use?: Delegation['use'];
  effect?: string;
}

/** Gives the token's claims, or rejects with a `Problem` whose `status` is the one to answer with. */
export type Verifier = (request: DelegatedRequest, expected?: Expectation) => Promise<Delegation>;

async function keySet({ keys }: VerifierOptions): Promise<JWTVerifyGetKey> {
  const { createLocalJWKSet, createRemoteJWKSet } = await import('jose');
  return typeof keys === 'string'
    ? createRemoteJWKSet(new URL(keys), { cooldownDuration: 1000 })
    : createLocalJWKSet(keys);
}

/**
 * For a destination: accepts only a request that the ledger signed, for this method, path and body. A token can be
 * replayed until it ends, so act once for each `tenant` and `call`.
 */
export function createVerifier(options: VerifierOptions): Verifier {
  const audience = new URL(options.audience).origin;
  let keys: Promise<JWTVerifyGetKey> | undefined;
  return async ({ method, url, authorization, body = '' }, { use = 'run', effect } = {}) => {
    const { errors, jwtVerify } = await import('jose');
    keys ??= keySet(options);
    const checks = {
      audience,
      issuer: DELEGATION_ISSUER,
      typ: DELEGATION_TYPE,
      algorithms: ['EdDSA'],
      requiredClaims: ['exp'],
    };
    const { payload: claims } = await jwtVerify<Delegation>(
      authorization?.replace(/^Bearer /i, '') ?? '',
      await keys,
      checks,
    ).catch((cause: unknown) => {
      // Still a 401: the ledger takes that as proof that nothing was done, and a 503 as doubt.
      const unread =
        !(cause instanceof errors.JOSEError) || /^ERR_(JOSE_GENERIC|JWKS_(TIMEOUT|INVALID))$/.test(cause.code);
      const why = unread ? "The ledger's keys cannot be read." : 'This request has no valid token from the ledger.';
      throw new Problem('unauthenticated', why, [], { cause });
    });
    const matches =
      claims.method === method.toUpperCase() &&
      [claims.path, audience + claims.path].includes(url) &&
      claims.body_sha256 === hash('sha256', body, 'hex');
    if (matches && claims.use === use && claims.effect === (effect ?? claims.effect)) return claims;
    throw new Problem('forbidden', 'The ledger signed this token for another request.');
  };
}
