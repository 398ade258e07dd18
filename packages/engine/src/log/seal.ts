// A seal lies beside the last event of each batch, and shows that a holder of the keyring wrote the log up to there.
// It is a MAC, since whoever reads the store has the keyring. A checkpoint for anyone else is signed when it is asked for.

import { createHmac, timingSafeEqual } from 'node:crypto';
import { isSigned, type Link } from '@permit/audit';
import { type Checkpoint, jsonOf } from '@permit/contracts';
import type { Position } from '@permit/history';
import type { Keyring, SealKey } from '../keyring.ts';

const SEAL_VERSION = 2;
/** As JSON. The MAC does not cover the seal's own text, and a padded one would not fit in the watermark. */
const MAX_SEAL_BYTES = 400;

interface Seal {
  /** Random. Two nodes can write the very same events, and each must be able to tell whether its own have landed. */
  batch: string;
  key: string;
  mac?: string;
  /** In place of `mac`, in version 1: that of the event's checkpoint. */
  signature?: string;
  v: number;
  /** Lets a node that lacks the key tell it from a forger's. */
  voucher?: string;
}

const macOf = ({ secret }: SealKey, v: number, tenant: string, { seq, hash }: Link): string =>
  createHmac('sha256', secret).update(`${v}\n${tenant}\n${seq}\n${hash}`).digest('hex').slice(0, 32);

export function sealOf(tenant: string, last: Link, { sealKey }: Keyring, batch: string): string {
  const mac = macOf(sealKey, SEAL_VERSION, tenant, last);
  return JSON.stringify({ batch, key: sealKey.id, mac, v: SEAL_VERSION, voucher: sealKey.voucher } satisfies Seal);
}

/** Whether the position has a genuine seal. Whoever can write the store may have put any JSON there. */
export function isSealed(tenant: string, position: Position, keyring: Keyring): boolean {
  const { v, key, mac, signature } = jsonOf<Seal>(position.seal) ?? ({} as Seal);
  if (!Number.isInteger(v) || Buffer.byteLength(JSON.stringify(position.seal)) > MAX_SEAL_BYTES) return false;
  if (typeof mac !== 'string') {
    const { seq, hash } = position;
    const checkpoint = { type: 'checkpoint', v, tenant, seq, hash, key, signature } as Checkpoint;
    return typeof signature === 'string' && isSigned(checkpoint, keyring.lookup);
  }
  const sealKey = keyring.findSealKey(key);
  if (!sealKey) return false;
  const [given, genuine] = [Buffer.from(mac), Buffer.from(macOf(sealKey, v, tenant, position))];
  return given.length === genuine.length && timingSafeEqual(given, genuine);
}

/** Whether a seal claims a later version than this release writes, of its kind. */
export function isNewerSeal(text?: string): boolean {
  const { v = 0, mac, signature } = jsonOf<Seal>(text) ?? {};
  return v > (typeof mac !== 'string' && signature !== undefined ? 1 : SEAL_VERSION);
}
