import { setImmediate } from 'node:timers/promises';
import type { CallRow, Changes, Table } from '@permit/core';
import type { Position } from '../log/reader.ts';
import type { Flush, StoredCall, StoredRow } from './writer.ts';

const STEP_ROWS = 500;
const OPEN_STATES = ['review', 'approved', 'started', 'unknown'];

/** A row of meters is keyed by unit, and a unit may be called anything. */
const columnsOf = (table: Table, row: unknown): Partial<CallRow> | null =>
  table === 'meters' ? null : (row as Partial<CallRow> | null);

export const dueOf = (table: Table, row: unknown): number | undefined => columnsOf(table, row)?.due_ms;

function storedCall(call: CallRow): StoredCall {
  const open = call.flagged || OPEN_STATES.includes(call.state) ? 1 : 0;
  const state = call.same_as === undefined ? call.state : null;
  return [call.seq, call.id, Date.parse(call.at), state, open, call.due_ms ?? null, JSON.stringify(call)];
}

function storedRow(table: Table, key: string, row: unknown): StoredRow {
  const { seq = null, due_ms = null } = columnsOf(table, row) ?? {};
  return [table, key, seq, due_ms, row === null ? null : JSON.stringify(row)];
}

/** Changed rows as the writer takes them. Made `gently`, a large flush lets requests in between its rows. */
export async function toFlush(changes: Changes, base: number, position: Position, gently: boolean): Promise<Flush> {
  const flush: Flush = { base, position, rows: [], calls: [] };
  for (const [table, changed] of changes) {
    for (const [key, row] of changed) {
      if (table === 'calls') flush.calls.push(storedCall(row as CallRow));
      else flush.rows.push(storedRow(table, key, row));
      if (gently && (flush.calls.length + flush.rows.length) % STEP_ROWS === 0) await setImmediate();
    }
  }
  return flush;
}
