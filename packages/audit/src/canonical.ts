// RFC 8785, for plain JSON. Every call passes through here twice, so it writes bytes and builds no strings on the way.
// The tests hold it to the same bytes as the `canonicalize` package.

import { hash } from 'node:crypto';

const USUAL_BYTES = 16 * 1024;
/** Twice as many as a call's facts have. A larger record is sorted each time. */
const MAX_FIELDS = 52;
const SHAPES_PER_SIZE = 8;

/** What is being written. Its first byte stays zero, as an event's hash needs it. */
let bytes = Buffer.alloc(USUAL_BYTES);
let end = 1;

function makeRoom(more: number): void {
  if (end + more > bytes.length) bytes = Buffer.concat([bytes.subarray(0, end)], 2 * (end + more));
}

function putAscii(text: string): void {
  makeRoom(text.length);
  for (let index = 0; index < text.length; index++) bytes[end++] = text.charCodeAt(index);
}

function putEscaped(text: string): void {
  if (!text.isWellFormed()) throw new Error('Half of a surrogate pair has no canonical form');
  const json = JSON.stringify(text);
  makeRoom(Buffer.byteLength(json));
  end += bytes.write(json, end);
}

const [QUOTE, BACKSLASH] = [0x22, 0x5c];

function putString(text: string): void {
  makeRoom(text.length + 2);
  const into = bytes;
  let at = end;
  into[at++] = QUOTE;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 0x20 || code > 0x7e || code === QUOTE || code === BACKSLASH) {
      putEscaped(text);
      return;
    }
    into[at++] = code;
  }
  into[at++] = QUOTE;
  end = at;
}

/** By their number of fields. Events come in few shapes, so each shape is sorted once. */
const recentShapes: { names: string[]; order: number[] }[][] = Array.from({ length: MAX_FIELDS + 1 }, () => []);

/** The indexes of the names, in the order of their UTF-16 code units. */
function orderOf(names: string[]): number[] {
  const recent = recentShapes[names.length] ?? [];
  for (const shape of recent) {
    let same = 0;
    while (same < names.length && shape.names[same] === names[same]) same++;
    if (same === names.length) return shape.order;
  }
  const order = [...names.keys()].sort((one, other) => ((names[one] as string) < (names[other] as string) ? -1 : 1));
  const isSmall = names.every(({ length }) => length < 100);
  if (isSmall && recent.unshift({ names, order }) > SHAPES_PER_SIZE) recent.pop();
  return order;
}

function putRecord(record: object): void {
  const names = Object.keys(record);
  const values = Object.values(record);
  let separator = '{';
  for (const index of orderOf(names)) {
    if (values[index] === undefined) continue;
    putAscii(separator);
    putString(names[index] as string);
    putAscii(':');
    put(values[index]);
    separator = ',';
  }
  putAscii(separator === '{' ? '{}' : '}');
}

function putList(list: unknown[]): void {
  putAscii('[');
  for (let index = 0; index < list.length; index++) {
    if (index > 0) putAscii(',');
    put(list[index]);
  }
  putAscii(']');
}

function put(value: unknown): void {
  if (typeof value === 'string') putString(value);
  else if (Array.isArray(value)) putList(value);
  else if (typeof value === 'object' && value !== null) putRecord(value);
  else if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${value} has no canonical form`);
  else putAscii(String(value ?? null));
}

export function canonical(value: unknown): string {
  if (bytes.length > USUAL_BYTES) bytes = Buffer.alloc(USUAL_BYTES);
  end = 1;
  put(value);
  return bytes.toString('utf8', 1, end);
}

/** An RFC 9162 leaf: SHA-256 over a zero byte and the event's bytes. */
export const hashEvent = (text: string): string => hash('sha256', `\0${text}`, 'hex');

/** An event as it is stored, with its `hashEvent` and its size. */
export function serializeEvent(event: object): { text: string; hash: string; bytes: number } {
  const text = canonical(event);
  return { text, hash: hash('sha256', bytes.subarray(0, end), 'hex'), bytes: end - 1 };
}

/** 128 bits that name a definition, whatever the order of its fields. */
export const hashDefinition = (definition: unknown): string =>
  hash('sha256', canonical(definition), 'hex').slice(0, 32);
