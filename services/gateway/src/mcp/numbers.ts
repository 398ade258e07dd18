// Many clients and servers have 64-bit ids, which a double would round on their way through. `lossless-json` takes
// five times as long over a large text, so it gets only the messages that need it.

import { parse, stringify } from 'lossless-json';

/** A whole number as it was written. `JSON.stringify`, which the SDK's HTTP transports use, rounds it. */
class LargeInteger {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }

  toJSON(): number {
    return Number(this.digits);
  }
}

const parseNumber = (text: string): unknown =>
  /^-?\d{16,}$/.test(text) && String(Number(text)) !== text ? new LargeInteger(text) : Number(text);

export const parseExact = (json: string): unknown =>
  /[:,[]\s*-?\d{16}/.test(json)
    ? parse(json, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue })
    : JSON.parse(json);

export function holdsLargeInteger(value: object): boolean {
  const parts = [value];
  for (const part of parts) {
    if (part instanceof LargeInteger) return true;
    for (const inner of Object.values(part)) if (typeof inner === 'object' && inner !== null) parts.push(inner);
  }
  return false;
}

const AS_WRITTEN = [
  {
    test: (value: unknown) => value instanceof LargeInteger,
    stringify: (value: unknown) => (value as LargeInteger).digits,
  },
];

export const stringifyExact = (value: object): string =>
  holdsLargeInteger(value) ? (stringify(value, null, undefined, AS_WRITTEN) as string) : JSON.stringify(value);

/** The value as `JSON.parse` would have read it. */
export const rounded = <Value extends object>(value: Value): Value =>
  holdsLargeInteger(value) ? JSON.parse(JSON.stringify(value)) : value;
