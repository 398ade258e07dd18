import { dueOf, HISTORY, lineOf, parseLine } from '@permit/history';

/**
 * A call that has no deadline ahead, as the line that will be saved. It is seldom asked for again. Until the save, which
 * with many tenants is seconds away, the garbage collector then moves one string in place of a dozen objects.
 * `dueOf` finds no deadline in it, which is right, so code that asks only for deadlines need not unpack it.
 */
export class PackedRow {
  readonly line: string;
  readonly seq: number;

  constructor(key: string, row: unknown, seq: number) {
    // `JSON.stringify` gives a rope of many pieces, and `trim` joins them.
    this.line = lineOf(key, row).trim();
    this.seq = seq;
  }
}

const seqOfCall = HISTORY.get('calls')?.seqOf as (row: unknown) => number;

export const packCall = (key: string, row: unknown): unknown =>
  row === null || dueOf(row) !== undefined ? row : new PackedRow(key, row, seqOfCall(row));

export const unpackRow = (row: unknown): unknown => (row instanceof PackedRow ? parseLine(row.line)[1] : row);
