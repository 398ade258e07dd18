// Every row that is read is checked. These checks find what a read cannot: a row that should be there and is not.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@permit/store';
import { paced } from '../log/pace.ts';
import { asBroken, BrokenProjection, COLUMNS, checked, ProjectionFile } from './file.ts';
import { BLOCK_EVENTS, blockOf, generationOf, hashId, NO_TOTALS, plus, type Totals } from './writer.ts';

const STEP_ROWS = 500;
const BLOCK_PAUSE_MS = 20;
/** What can be checked in a few milliseconds, so that every command may do it as it starts. */
const SMALL = { rows: 2000, events: 1000 };

type Reached = Totals & { seq: number };

const reachedIn = (database: Database): Reached =>
  database.prepare<[], Reached>('SELECT * FROM position').get() ?? { seq: 0, ...NO_TOTALS };

/** Precondition: the file is held at one event throughout. */
function* checkRows(database: Database, { row_count, row_sums, call_sums }: Totals): Generator<void> {
  let [count, total] = [0, 0];
  for (const row of database.prepare<[], unknown[]>(`SELECT ${COLUMNS.rows} FROM rows`).raw().iterate()) {
    checked(row);
    total = plus(total, row.at(-2) as number);
    if (++count % STEP_ROWS === 0) yield;
  }
  if (count !== row_count || total !== row_sums) throw new BrokenProjection('a row is missing or out of date');
  const blocks = database.prepare('SELECT coalesce(sum(sum), 0) & 0xffffffff FROM call_blocks').pluck().get();
  if (blocks !== call_sums) throw new BrokenProjection('a block of calls is missing or out of date');
}

/** Newest first. It holds the file for one block at a time: a long hold would keep SQLite from reusing its journal. */
function* checkCalls(database: Database, upToSeq: number): Generator<void> {
  const calls = database
    .prepare<number[], unknown[]>(`SELECT ${COLUMNS.calls} FROM calls WHERE seq >= ? AND seq < ?`)
    .raw();
  const indexed = database.prepare('SELECT 1 FROM call_ids WHERE generation = ? AND hash = ? AND seq = ?').pluck();
  const sumOfBlock = database.prepare('SELECT sum FROM call_blocks WHERE block = ?').pluck();
  const checkBlock = database.transaction((block: number) => {
    let total = 0;
    for (const row of calls.all(block * BLOCK_EVENTS, (block + 1) * BLOCK_EVENTS)) {
      const { id, seq } = JSON.parse(checked(row)) as { id: string; seq: number };
      if (!indexed.get(generationOf(seq), hashId(id), seq)) throw new BrokenProjection("a call's id is missing");
      total = plus(total, row.at(-2) as number);
    }
    if (total !== (sumOfBlock.get(block) ?? 0)) throw new BrokenProjection('a call is missing or out of date');
  });
  for (let block = blockOf(upToSeq); block >= 0; block--) yield checkBlock(block);
}

/** Checks the parts that are small. Tells whether that was all of them. */
export function checkIfSmall(database: Database, brief: boolean): boolean {
  return database.transaction(() => {
    const reached = reachedIn(database);
    if (reached.row_count > SMALL.rows) return false;
    Array.from(checkRows(database, reached));
    if (brief || reached.seq > SMALL.events) return false;
    Array.from(checkCalls(database, reached.seq));
    if (database.pragma('integrity_check(1)', { simple: true }) === 'ok') return true;
    throw new BrokenProjection('its file is malformed');
  })();
}

/**
 * Checks the whole file between other work, for as long as `inUse` stays open. Rights and budgets come first, and
 * without delay. Throws `BrokenProjection`.
 */
export async function checkInBackground(inUse: Database): Promise<void> {
  const { database } = new ProjectionFile(inUse.name);
  try {
    database.exec('BEGIN');
    const reached = reachedIn(database);
    for (const _ of checkRows(database, reached)) {
      await sleep(1);
      if (!inUse.open) return;
    }
    database.exec('ROLLBACK');
    for await (const _ of paced(checkCalls(database, reached.seq), BLOCK_PAUSE_MS)) if (!inUse.open) return;
  } catch (error) {
    throw asBroken(error);
  } finally {
    database.close();
  }
}
