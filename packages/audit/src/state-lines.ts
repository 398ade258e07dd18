// An export that does not begin with event 1 begins with the state that the earlier events led to.

import { createHash } from 'node:crypto';
import { jsonOf } from '@permit/contracts';
import { NewerRelease } from '@permit/core';
import type { Link } from './chain.ts';

/** The form of the rows in state lines and summaries. Raise it when an older release would misread one, and convert the older forms. */
export const ROWS_VERSION = 2;
const LINE_CHARACTERS = 200_000;

/** A row of the state. `null` is a removal. */
export type Row = [table: string, key: string, row: unknown];

/** Some of the rows that had changed by the event `head`. */
export interface StateLine {
  head: Link;
  rows: Row[];
}

/** Writes or reads the state lines of one export, and keeps the digest that its closing checkpoint signs. */
export class StateLines {
  readonly #hash = createHash('sha256');
  #isEmpty = true;

  /** Each line ends with a line feed. */
  write({ head: { seq, hash }, rows }: StateLine): string {
    const texts = rows.map((row) => JSON.stringify(row));
    let lines = '';
    do {
      let size = 0;
      const last = texts.findIndex(({ length }, index) => {
        size += length;
        return index > 0 && size > LINE_CHARACTERS;
      });
      const some = texts.splice(0, last === -1 ? texts.length : last);
      lines += `{"type":"state","v":${ROWS_VERSION},"seq":${seq},"hash":"${hash}","rows":[${some.join()}]}\n`;
    } while (texts.length > 0);
    this.#add(lines);
    return lines;
  }

  /** Nothing if it is another kind of line. */
  read(line: string): StateLine | undefined {
    if (!line.startsWith('{"type":"state",')) return undefined;
    const { v = 1, seq = 0, hash = '', rows } = jsonOf<Link & { v: number; rows: Row[] }>(line) ?? {};
    if (v > ROWS_VERSION) throw new NewerRelease(seq);
    if (!Array.isArray(rows) || !rows.every(Array.isArray)) return undefined;
    this.#add(`${line}\n`);
    return { head: { seq, hash }, rows };
  }

  #add(lines: string): void {
    this.#hash.update(lines);
    this.#isEmpty = false;
  }

  /** Nothing if there was no such line. */
  get digest(): string | undefined {
    return this.#isEmpty ? undefined : this.#hash.copy().digest('hex');
  }
}
