// Every row that is read is checked. These checks find what a read cannot: a row that should be there and is not.

import type { Database } from '@permit/store';
import { BrokenProjection, COLUMNS, checked } from './file.ts';
import { generationOf, hashId, NO_TOTALS, plus, type Totals } from './writer.ts';

const STEP_ROWS = 500;
/** What can be checked in a few milliseconds, so that every command may do it as it starts. */
const SMALL = { rows: 2000, events: 1000 };

type Reached = Totals & { seq: number };

const reachedIn = (database: Database): Reached =>
  database.prepare<[], Reached>('SELECT * FROM position').get() ?? { seq: 0, ...NO_TOTALS };

const rowsIn = (database: Database, sql: string): Iterable<unknown[]> =>
  database.prepare<[], unknown[]>(sql).raw().iterate();

function* checkRows(database: Database, { row_count, row_sums }: Totals): Generator<void> {
  let [count, total] = [0, 0];
  for (const row of rowsIn(database, `SELECT ${COLUMNS.rows} FROM rows`)) {
    checked(row);
    total = plus(total, row.at(-2) as number);
    if (++count % STEP_ROWS === 0) yield;
  }
  if (count !== row_count || total !== row_sums) throw new BrokenProjection('a row is missing or out of date');
}

function* checkCalls(database: Database, { call_sums }: Totals): Generator<void> {
  const indexed = database.prepare('SELECT 1 FROM call_ids WHERE generation = ? AND hash = ? AND seq = ?').pluck();
  let [count, total] = [0, 0];
  for (const row of rowsIn(database, `SELECT ${COLUMNS.calls} FROM calls`)) {
    const { id, seq } = JSON.parse(checked(row)) as { id: string; seq: number };
    if (!indexed.get(generationOf(seq), hashId(id), seq)) throw new BrokenProjection("a call's id is missing");
    total = plus(total, row.at(-2) as number);
    if (++count % STEP_ROWS === 0) yield;
  }
  if (total !== call_sums) throw new BrokenProjection('a call is missing or out of date');
}

/** Checks the whole file, with a pause every so many rows. Precondition: nothing else uses this connection meanwhile. */
export function* checkInSteps(database: Database): Generator<void> {
  database.exec('BEGIN');
  try {
    const totals = reachedIn(database);
    yield* checkRows(database, totals);
    yield* checkCalls(database, totals);
  } finally {
    if (database.inTransaction) database.exec('ROLLBACK');
  }
}

/** Checks the parts that are small. Tells whether that was all of them. */
export function checkIfSmall(database: Database, brief: boolean): boolean {
  return database.transaction(() => {
    const reached = reachedIn(database);
    if (reached.row_count > SMALL.rows) return false;
    Array.from(checkRows(database, reached));
    if (brief || reached.seq > SMALL.events) return false;
    Array.from(checkCalls(database, reached));
    if (database.pragma('integrity_check(1)', { simple: true }) === 'ok') return true;
    throw new BrokenProjection('its file is malformed');
  })();
}
