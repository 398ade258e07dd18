// State that lies in the store, which must be unable to grant: a MAC, a line of JSON, and then packed rows.

import { createHmac, timingSafeEqual } from 'node:crypto';

const MAC_BYTES = 32;

const macOf = (key: Buffer, body: Buffer): Buffer => createHmac('sha256', key).update(body).digest();

export function sealEntry(key: Buffer, header: object, packed: Uint8Array): Buffer {
  const body = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), packed]);
  return Buffer.concat([macOf(key, body), body]);
}

/** Nothing if it is missing, damaged or forged. */
export function openEntry<Header>(key: Buffer, data?: Uint8Array): { header: Header; packed: Buffer } | undefined {
  if (!data || data.length <= MAC_BYTES) return undefined;
  const body = Buffer.from(data.subarray(MAC_BYTES));
  if (!timingSafeEqual(data.subarray(0, MAC_BYTES), macOf(key, body))) return undefined;
  const end = body.indexOf('\n');
  return { header: JSON.parse(body.toString('utf8', 0, end)) as Header, packed: body.subarray(end + 1) };
}
