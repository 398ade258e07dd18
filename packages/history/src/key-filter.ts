import { hash } from 'node:crypto';

const HASH_RANGE = 2 ** 48;
const BUCKET_BYTES = 64;
const SUM_BYTES = 4;
const BUCKET_BITS = 8 * (BUCKET_BYTES - SUM_BYTES);
const KEYS_PER_BUCKET = 32;
const PROBES = 8;

export const hashKey = (key: string): number => Number.parseInt(hash('sha256', key, 'hex').slice(0, 12), 16);

/** How many keys a generation takes. The first are small, since most tenants are. */
export const capacityOf = (generation: number): number => Math.min(2 ** (10 + 2 * generation), 2 ** 17);

/**
 * A blocked Bloom filter over one generation of keys, at two bytes a key. Each bucket covers a range of hashes, and
 * starts with the sum of its rows' checksums. So a key is absent only if the filter says so, or if its bucket adds up.
 */
export class KeyFilter {
  readonly bytes: Buffer;
  readonly #width: number;

  constructor(generation: number, bytes?: Buffer) {
    const buckets = capacityOf(generation) / KEYS_PER_BUCKET;
    this.bytes = bytes ?? Buffer.alloc(buckets * BUCKET_BYTES);
    this.#width = HASH_RANGE / buckets;
  }

  #offsetOf(hash: number): number {
    return Math.floor(hash / this.#width) * BUCKET_BYTES;
  }

  /** Tells whether all of the hash's bits were set. With `set`, they are afterwards. */
  #probe(hash: number, set: boolean): boolean {
    const start = this.#offsetOf(hash) + SUM_BYTES;
    let random = hash | 0;
    for (let probe = 0; probe < PROBES; probe++) {
      random = (Math.imul(random, 0x2c9277b5) + 0x3c6ef35f) | 0;
      const bit = ((random >>> 16) * BUCKET_BITS) >>> 16;
      const [index, mask] = [start + (bit >> 3), 1 << (bit & 7)];
      if (set) (this.bytes[index] as number) |= mask;
      else if (((this.bytes[index] as number) & mask) === 0) return false;
    }
    return true;
  }

  mayHold(hash: number): boolean {
    return this.#probe(hash, false);
  }

  /** The hashes that share a bucket with this one, and what their rows' checksums must add up to. */
  bucketOf(hash: number): { from: number; to: number; sum: number } {
    const from = hash - (hash % this.#width);
    return { from, to: from + this.#width - 1, sum: this.bytes.readUInt32LE(this.#offsetOf(hash)) };
  }

  /** What the checksums of all its rows must add up to. */
  get total(): number {
    let total = 0;
    for (let offset = 0; offset < this.bytes.length; offset += BUCKET_BYTES)
      total = (total + this.bytes.readUInt32LE(offset)) >>> 0;
    return total;
  }

  /** Notes that a key's checksum went from `before` to `after`. A row that is not there counts as 0. */
  change(hash: number, before: number, after: number): void {
    const offset = this.#offsetOf(hash);
    this.#probe(hash, true);
    this.bytes.writeUInt32LE((this.bytes.readUInt32LE(offset) + after - before) >>> 0, offset);
  }
}
