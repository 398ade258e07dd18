// Many clients and servers have 64-bit ids, which a double would round on their way through.

import { randomUUID } from 'node:crypto';

/** By object or list, the fields that were rounded, as they were written. */
const written = new WeakMap<object, Map<string, string>>();
let met = false;

const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, 'g');

function withMarks(json: string): string {
  let quoted = false;
  return json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') quoted = !quoted;
    return !quoted && /^-?\d{16,}$/.test(token) && String(Number(token)) !== token ? `"${MARK}${token}"` : token;
  });
}

/** `JSON.parse`, remembering each whole number that it rounds. */
export function parseExact(json: string): unknown {
  const value = JSON.parse(json);
  if (!/[:,[]\s*-?\d{16}/.test(json)) return value;
  return JSON.parse(withMarks(json), function (this: object, key, part) {
    if (typeof part !== 'string' || !part.startsWith(MARK)) return part;
    const digits = part.slice(MARK.length);
    written.set(this, (written.get(this) ?? new Map()).set(key, digits));
    met = true;
    return Number(digits);
  });
}

/** `JSON.stringify`, with the numbers as they came. A copy of their object would have them rounded. */
export function stringifyExact(value: unknown): string {
  if (!met) return JSON.stringify(value);
  return JSON.stringify(value, function (this: object, key, part) {
    const digits = written.get(this)?.get(key);
    return digits === undefined ? part : MARK + digits;
  }).replace(MARKED, '$1');
}

export const holdsRounded = (value: unknown): boolean =>
  met && typeof value === 'object' && value !== null && (written.has(value) || Object.values(value).some(holdsRounded));
