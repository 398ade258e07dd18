export const DELEGATION_ISSUER = 'permit-ledger';
export const DELEGATION_TYPE = 'permit-delegation+jwt';

/** The claims of the token on each request that the ledger sends to a destination. */
export interface Delegation {
  iss: string;
  /** The destination's origin. */
  aud: string;
  iat: number;
  exp: number;
  /** Only a `run` token may cause an effect. The others ask an owner, or for a receipt. */
  use: 'run' | 'owner' | 'receipt';
  tenant: string;
  /** The subject. */
  sub: string;
  effect: string;
  tool: string;
  task?: string;
  call?: string;
  /** Left out if they would not fit in a header. The body's hash binds them either way. */
  targets?: string[];
  method: string;
  /** With the query. */
  path: string;
  /** In hexadecimal. */
  body_sha256: string;
}
