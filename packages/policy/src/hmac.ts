import { hash } from 'node:crypto';

const BLOCK_BYTES = 64;
const HASH_BYTES = 32;
const USUAL_BYTES = 1024;

/**
 * HMAC-SHA-256 (RFC 2104) under one key, in hexadecimal. Every call needs one or two, and `createHmac` sets up the key
 * and a native object for each, which costs more than the hashing. Precondition: the key is no longer than a block.
 */
export function hmacUnder(key: Uint8Array): (text: string) => string {
  const padded = (pad: number, more: number): Buffer => {
    const bytes = Buffer.alloc(BLOCK_BYTES + more);
    for (let index = 0; index < BLOCK_BYTES; index++) bytes[index] = pad ^ (key[index] ?? 0);
    return bytes;
  };
  const usual = padded(0x36, USUAL_BYTES);
  const outer = padded(0x5c, HASH_BYTES);
  return (text) => {
    // A code unit takes three bytes at most.
    const inner = 3 * text.length <= USUAL_BYTES ? usual : padded(0x36, Buffer.byteLength(text));
    const end = BLOCK_BYTES + inner.write(text, BLOCK_BYTES);
    outer.write(hash('sha256', inner.subarray(0, end), 'binary'), BLOCK_BYTES, 'binary');
    return hash('sha256', outer, 'hex');
  };
}
