import { createPublicKey, hash, type KeyObject, sign, verify } from 'node:crypto';
import { type Checkpoint, FORMAT_VERSION } from '@permit/contracts';
import { canonical } from './canonical.ts';

export interface PublicKey {
  kty: 'OKP';
  crv: 'Ed25519';
  x: string;
  kid: string;
}

/** Finds a trusted key by its id. */
export type KeyLookup = (id: string) => KeyObject | undefined;

export interface Signer {
  id: string;
  privateKey: KeyObject;
}

/** The id is the start of the key's RFC 7638 thumbprint. */
export function publicKeyOf(key: KeyObject): PublicKey {
  const { x } = (key.type === 'public' ? key : createPublicKey(key)).export({ format: 'jwk' });
  const jwk = { crv: 'Ed25519', kty: 'OKP', x: x as string } as const;
  return { ...jwk, kid: hash('sha256', canonical(jwk), 'base64url').slice(0, 12) };
}

export function lookupIn(keys: PublicKey[]): KeyLookup {
  const byId = new Map(keys.map((key) => [key.kid, createPublicKey({ key: { ...key }, format: 'jwk' })]));
  return (id) => byId.get(id);
}

type Subject = Pick<Checkpoint, 'tenant' | 'seq' | 'hash' | 'state'>;

const signedBytes = ({ tenant, seq, hash, state }: Subject, key: string, v: number): Buffer =>
  Buffer.from(canonical({ type: 'checkpoint', v, tenant, seq, hash, state, key }));

export function signCheckpoint({ tenant, seq, hash, state }: Subject, { id: key, privateKey }: Signer): Checkpoint {
  const bytes = signedBytes({ tenant, seq, hash, state }, key, FORMAT_VERSION);
  const signature = sign(null, bytes, privateKey).toString('base64url');
  return { type: 'checkpoint', v: FORMAT_VERSION, tenant, seq, hash, ...(state && { state }), key, signature };
}

export function isSigned(checkpoint: Checkpoint, keys: KeyLookup): boolean {
  const key = keys(checkpoint.key);
  const signature = Buffer.from(String(checkpoint.signature), 'base64url');
  if (key === undefined || signature.toString('base64url') !== checkpoint.signature) return false;
  return verify(null, signedBytes(checkpoint, checkpoint.key, checkpoint.v), key, signature);
}
