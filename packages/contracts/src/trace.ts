/** Version 00 has four fields, and a later version may add more. Neither id is all zeros. */
const TRACEPARENT = /^(?!ff|00.{53}.)[\da-f]{2}-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}(-|$)/;

/** A W3C `traceparent` in the form that is passed on. A malformed one is ignored, as the standard asks. */
export const readTraceparent = (given: unknown): string | undefined =>
  typeof given === 'string' && TRACEPARENT.test(given) ? `00${given.slice(2, 55)}` : undefined;

/** Precondition: `traceparent` is from `readTraceparent`. */
export const traceIdOf = (traceparent: string): string => traceparent.slice(3, 35);
