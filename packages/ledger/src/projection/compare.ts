import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@permit/store';

const MOST_LISTED = 20;

export interface Difference {
  table: string;
  key: string;
  /** What was wrong with the old file's row. */
  old: 'missing' | 'extra' | 'different';
}

export interface Differences {
  count: number;
  /** The first few. */
  some: Difference[];
}

/** For each table: the columns that name a row, and the others, of which the last may be JSON. */
const TABLES = {
  rows: [
    ['kind', 'key'],
    ['seq', 'due_ms', 'json'],
  ],
  calls: [['seq'], ['at_ms', 'state', 'open', 'due_ms', 'json']],
  call_ids: [['generation', 'hash', 'seq'], []],
} as const;

function parsed(json: unknown): unknown {
  try {
    return JSON.parse(json as string);
  } catch {
    return json;
  }
}

/** A node writes a row's fields in the order that it made them, and a fold in the order that the log has them. */
function isSame(one: unknown[], other: unknown[]): boolean {
  const last = one.length - 1;
  return one.every(
    (value, index) =>
      value === other[index] || (index === last && isDeepStrictEqual(parsed(value), parsed(other[last]))),
  );
}

function nameOf(table: string, row: unknown[]): Omit<Difference, 'old'> {
  if (table === 'rows') return { table: String(row[0]), key: String(row[1]) };
  const id = table === 'calls' ? (parsed(row.at(-1)) as { id?: string } | null)?.id : undefined;
  return { table, key: id ?? `event ${table === 'calls' ? row[0] : row[2]}` };
}

/** Precondition: both files are held at the same event. `old` keeps the other file open until it is closed itself. */
export function compare(old: Database, rebuilt: Database): Differences {
  const found: Differences = { count: 0, some: [] };
  old.prepare('ATTACH ? AS rebuilt').run(rebuilt.name);
  for (const [table, [key, rest]] of Object.entries(TABLES)) {
    const note = (row: unknown[], how: Difference['old']): void => {
      if (++found.count <= MOST_LISTED) found.some.push({ ...nameOf(table, row), old: how });
    };
    const of = (side: string): string => [...key, ...rest].map((column) => `${side}.${column}`).join();
    const rows = (sql: string): Iterable<unknown[]> => old.prepare<[], unknown[]>(sql).raw().iterate();
    const width = key.length + rest.length;
    // SQLite passes over the rows that are the same to the byte, which is nearly all of them.
    const unequal = `SELECT ${of('n')}, ${of('o')} FROM rebuilt.${table} n LEFT JOIN main.${table} o USING (${key})
      WHERE (${of('n')}) IS NOT (${of('o')})`;
    for (const both of rows(unequal)) {
      const [row, twin] = [both.slice(0, width), both.slice(width)];
      if (twin[0] === null) note(row, 'missing');
      else if (!isSame(row, twin)) note(row, 'different');
    }
    const extra = `SELECT ${of('o')} FROM main.${table} o LEFT JOIN rebuilt.${table} n USING (${key}) WHERE n.${key[0]} IS NULL`;
    for (const row of rows(extra)) note(row, 'extra');
  }
  return found;
}
