import { LIMITS } from './limits.ts';
import { invalid } from './problem.ts';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A record's own entry. Names come from users, and `constructor` is a name like any other. */
export const own = <T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function closingQuote(text: string, opening: number): number {
  for (let end = text.indexOf('"', opening + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

const NUMBER = /[\d.eE+-]*/y;

/** A whole number that would be read, approved and sent on as another. */
const isRounded = (number: string): boolean =>
  number.length > 15 &&
  /^\d+$/.test(number) &&
  String(Number(number)).replace(/\.|0*(e.*)?$/g, '') !== number.replace(/(?<!0)0+$/, '');

/**
 * Precondition: `text` is valid JSON. Every request passes through here. `lossless-json` can find the same faults, but
 * took 1.4 times as long as this and `JSON.parse` together on a small call, and 12 times on one with 57 KB of text.
 */
function refuseAmbiguity(text: string): void {
  const open: { names?: Set<string>; at: string | number }[] = [];
  let expectsName = false;
  for (let index = 0; index < text.length; index++) {
    const char = text[index];
    const level = open[open.length - 1];
    if (char === '"') {
      const end = closingQuote(text, index);
      if (expectsName && level?.names) {
        const raw = text.slice(index + 1, end);
        level.at = raw.includes('\\') ? (JSON.parse(`"${raw}"`) as string) : raw;
        if (level.names.has(level.at)) throw invalid('is repeated', ...open.map(({ at }) => at));
        level.names.add(level.at);
      }
      expectsName = false;
      index = end;
    } else if (char === '{' || char === '[') {
      expectsName = char === '{';
      open.push(expectsName ? { names: new Set(), at: '' } : { at: 0 });
      if (open.length > LIMITS.nesting + 2) throw tooDeep();
    } else if (char === '}' || char === ']') {
      open.pop();
    } else if (char === ',' && level) {
      expectsName = level.names !== undefined;
      if (typeof level.at === 'number') level.at++;
    } else if (char !== undefined && char >= '0' && char <= '9') {
      NUMBER.lastIndex = index;
      const [number] = NUMBER.exec(text) as RegExpExecArray;
      // Only a call's or a card's `args`: a schema may well state the bounds of an int64.
      if (isRounded(number) && open.slice(0, 3).some(({ at }) => at === 'args')) {
        throw invalid('is too large to be exact: write it as a string', ...open.map(({ at }) => at));
      }
      index += number.length - 1;
    }
  }
}

const tooDeep = (): Error => invalid(`nests deeper than ${LIMITS.nesting} levels`);

/** What a text holds, or nothing if it is not JSON or is `null`. Its shape is not checked. */
export function jsonOf<T = unknown>(text = ''): T | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** `JSON.parse`, except that a repeated field is an error: two readers could each take a different one. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's own message quotes the input.
    throw invalid('is not valid JSON');
  }
  refuseAmbiguity(text);
  return value;
}

/** Refuses what has no single canonical form, or would not survive the trip to a server. */
export function assertPlainJson(value: unknown, path: (string | number)[] = []): void {
  if (typeof value === 'string') {
    if (!value.isWellFormed()) throw invalid('holds half of a surrogate pair', ...path);
  } else if (typeof value === 'number') {
    if (!Number.isFinite(value)) throw invalid('is not a finite number', ...path);
  } else if (typeof value === 'object' && value !== null) {
    if (path.length >= LIMITS.nesting) throw tooDeep();
    const isList = Array.isArray(value);
    if (!isList && Object.prototype.toString.call(value) !== '[object Object]')
      throw invalid('is not plain JSON', ...path);
    for (const key of Object.keys(value)) {
      if (key === '__proto__' || !key.isWellFormed()) throw invalid('has a field whose name is not allowed', ...path);
      path.push(isList ? Number(key) : key);
      assertPlainJson((value as Record<string, unknown>)[key], path);
      path.pop();
    }
  } else if (value !== null && value !== undefined && typeof value !== 'boolean') {
    throw invalid('is not plain JSON', ...path);
  }
}
