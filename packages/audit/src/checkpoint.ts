import { createPublicKey, hash, type KeyObject, sign, verify } from 'node:crypto';
import { type Checkpoint, FORMAT_VERSION, jsonOf } from '@permit/contracts';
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

type Subject = Pick<Checkpoint, 'tenant' | 'seq' | 'hash'>;

const signedBytes = ({ tenant, seq, hash }: Subject, key: string, v: number): Buffer =>
  Buffer.from(canonical({ type: 'checkpoint', v, tenant, seq, hash, key }));

export function signCheckpoint({ tenant, seq, hash }: Subject, { id: key, privateKey }: Signer): Checkpoint {
  const bytes = signedBytes({ tenant, seq, hash }, key, FORMAT_VERSION);
  const signature = sign(null, bytes, privateKey).toString('base64url');
  return { type: 'checkpoint', v: FORMAT_VERSION, tenant, seq, hash, key, signature };
}

export function isSigned(checkpoint: Checkpoint, keys: KeyLookup): boolean {
  const key = keys(checkpoint.key);
  const signature = Buffer.from(String(checkpoint.signature), 'base64url');
  if (key === undefined || signature.toString('base64url') !== checkpoint.signature) return false;
  return verify(null, signedBytes(checkpoint, checkpoint.key, checkpoint.v), key, signature);
}

/**
 * A checkpoint as the store keeps it beside its event, without what the event itself says. `batch` is random: two
 * nodes can write the very same events, and each must be able to tell whether the ones that landed are its own.
 * `voucher` lets a node that lacks a newer key tell it from a forger's.
 */
export const sealOf = ({ v, key, signature }: Checkpoint, batch: string, voucher?: string): string =>
  JSON.stringify({ batch, key, signature, v, voucher });

/** Nothing if the seal cannot be read. Whether it is genuine is for `isSigned` to say. */
export function checkpointOf(seal: string, { tenant, seq, hash }: Subject): Checkpoint | undefined {
  const found = jsonOf<Checkpoint>(seal);
  return found && { type: 'checkpoint', v: found.v, tenant, seq, hash, key: found.key, signature: found.signature };
}
