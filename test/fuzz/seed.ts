import fc from 'fast-check';

/** A failure prints its seed. `FUZZ_SEED` tries another, and `FUZZ_TIMES` multiplies the number of runs. */
export const runs = (count) => ({
  seed: Number(process.env.FUZZ_SEED ?? 20270301),
  numRuns: count * Number(process.env.FUZZ_TIMES ?? 1),
});

/** Text made of the pieces that a parser cares about. */
export const textOf = (pieces, maxLength = 12) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
