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
  /** The path and query, as they arrived. */
  url: string;
  authorization: string | undefined;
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
  return async ({ method, url, authorization = '', body = '' }, { use = 'run', effect } = {}) => {
    const { jwtVerify } = await import('jose');
    keys ??= keySet(options);
    const checks = {
      audience,
      issuer: DELEGATION_ISSUER,
      typ: DELEGATION_TYPE,
      algorithms: ['EdDSA'],
      requiredClaims: ['exp'],
    };
    const { payload: claims } = await jwtVerify<Delegation>(
      authorization.replace(/^Bearer /i, ''),
      await keys,
      checks,
    ).catch((cause: unknown) => {
      throw new Problem('unauthenticated', 'This request has no valid token from the ledger.', [], { cause });
    });
    const matches =
      claims.method === method.toUpperCase() &&
      claims.path === url &&
      claims.body_sha256 === hash('sha256', body, 'hex');
    if (matches && claims.use === use && claims.effect === (effect ?? claims.effect)) return claims;
    throw new Problem('forbidden', 'The ledger signed this token for another request.');
  };
}
