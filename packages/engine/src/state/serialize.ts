// Rows on their way to and from the history file.

import { setImmediate } from 'node:timers/promises';
import type { Changes, Rows, Table } from '@permit/core';
import { type Head, HISTORY, type HistoryChange, type LiveChange, lineOf } from '@permit/history';
import { PackedRow } from './packed-row.ts';

const STEP_ROWS = 1000;

/** Rows that have changed since a save. `null` is a removal. */
export interface Unsaved {
  live: Changes;
  history: Changes;
}

/** A live table from the pieces that saves have added to it. */
export function tableOf(pieces: Iterable<[key: string, row: unknown][]>): Rows {
  const rows: Rows = new Map();
  for (const piece of pieces) {
    for (const [key, row] of piece) {
      if (row === null) rows.delete(key);
      else rows.set(key, row);
    }
  }
  return rows;
}

/**
 * A save adds a live table's changed rows, and writes it afresh once more than half of what is stored would be outdated.
 * It reads `tables` before it first waits. Done `gently`, it lets requests in between its steps.
 */
export async function serialize(
  unsaved: Unsaved,
  tables: Changes,
  saved: Head | undefined,
  gently: boolean,
): Promise<{ live: LiveChange[]; history: HistoryChange[] }> {
  let done = 0;
  const pause = async (rows: number): Promise<void> => {
    done += rows;
    if (!gently || done < STEP_ROWS) return;
    done = 0;
    await setImmediate();
  };
  const chosen = [...unsaved.live].map(([table, changed]): [Table, boolean, [string, unknown][]] => {
    const all = tables.get(table) as Rows;
    const whole = (saved?.live[table]?.size ?? 0) + changed.size > 2 * all.size;
    return [table, whole, [...(whole ? all : changed)]];
  });

  const live: LiveChange[] = [];
  for (const [table, whole, rows] of chosen) {
    const pieces: string[] = [];
    for (let start = 0; start < rows.length; start += STEP_ROWS) {
      const some = rows.slice(start, start + STEP_ROWS);
      pieces.push(JSON.stringify(some));
      await pause(some.length);
    }
    live.push({ table, whole, rows: rows.length, pieces });
  }

  const history: HistoryChange[] = [];
  for (const [table, changed] of unsaved.history) {
    const { seqOf } = HISTORY.get(table) ?? {};
    const change: HistoryChange = { table, keys: [], lines: [], seqs: [] };
    for (const [key, row] of changed) {
      const packed = row instanceof PackedRow ? row : undefined;
      change.lines.push(row === null ? null : (packed?.line ?? lineOf(key, row)));
      change.seqs.push(row === null || !seqOf ? null : (packed?.seq ?? seqOf(row)));
      if (change.keys.push(key) % STEP_ROWS === 0) await pause(STEP_ROWS);
    }
    history.push(change);
  }
  return { live, history };
}
