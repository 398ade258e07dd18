import { hash } from 'node:crypto';

const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;

function quoted(text: string): string {
  if (NEEDS_NO_ESCAPE.test(text)) return `"${text}"`;
  if (!text.isWellFormed()) throw new Error('Half of a surrogate pair has no canonical form');
  return JSON.stringify(text);
}

/** By UTF-16 code unit. For the few fields of an event, inserting each in its place beats `sort`. */
function presentFields(record: Record<string, unknown>): string[] {
  const all = Object.keys(record);
  if (all.length > 24) return all.filter((name) => record[name] !== undefined).sort();
  const names: string[] = [];
  for (const name of all) {
    if (record[name] === undefined) continue;
    let at = names.length;
    for (; at > 0 && (names[at - 1] as string) > name; at--) names[at] = names[at - 1] as string;
    names[at] = name;
  }
  return names;
}

/**
 * RFC 8785, for plain JSON. Every call passes through here twice, and this takes about half of the time that the
 * `canonicalize` package does. The tests hold the two to the same bytes.
 */
export function canonical(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${value} has no canonical form`);
  if (typeof value !== 'object' || value === null) return String(value ?? null);
  let text = '';
  if (Array.isArray(value)) {
    for (const item of value) text += text ? `,${canonical(item)}` : canonical(item);
    return `[${text}]`;
  }
  const record = value as Record<string, unknown>;
  for (const name of presentFields(record)) text += `${text ? ',' : ''}${quoted(name)}:${canonical(record[name])}`;
  return `{${text}}`;
}

/** An RFC 9162 leaf: SHA-256 over a zero byte and the event's bytes. */
export const hashEvent = (text: string): string => hash('sha256', `\0${text}`, 'hex');

/** 128 bits that name a definition, whatever the order of its fields. */
export const hashDefinition = (definition: unknown): string =>
  hash('sha256', canonical(definition), 'hex').slice(0, 32);
