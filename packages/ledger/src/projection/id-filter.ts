// Bloom filters over call ids. Most ids are new, and with these a new one costs no search, however long the log.

const BITS = 2 ** 21;
const PROBES = 4;

/** Double hashing, from the two halves of a 48-bit hash. */
const bitOf = (hash: number, probe: number): number => ((hash | 0) + probe * ((hash / 2 ** 24) | 1)) & (BITS - 1);

export function addTo(filter: Uint8Array, hash: number): void {
  for (let probe = 0; probe < PROBES; probe++) {
    const bit = bitOf(hash, probe);
    (filter[bit >>> 3] as number) |= 1 << (bit & 7);
  }
}

export function filterOf(hashes: Iterable<number>): Buffer {
  const filter = Buffer.alloc(BITS / 8);
  for (const hash of hashes) addTo(filter, hash);
  return filter;
}

export function mayHold(filter: Uint8Array, hash: number): boolean {
  for (let probe = 0; probe < PROBES; probe++) {
    const bit = bitOf(hash, probe);
    if (((filter[bit >>> 3] as number) & (1 << (bit & 7))) === 0) return false;
  }
  return true;
}
