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
  rows: [['kind', 'key'], 'seq, due_ms, json'],
  calls: [['seq'], 'at_ms, state, open, due_ms, json'],
  call_ids: [['generation', 'hash', 'seq'], 'NULL'],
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

/** Precondition: both files are held at the same event. */
export function compare(old: Database, rebuilt: Database): Differences {
  const found: Differences = { count: 0, some: [] };
  for (const [table, [key, rest]] of Object.entries(TABLES)) {
    const note = (row: unknown[], how: Difference['old']): void => {
      if (++found.count <= MOST_LISTED) found.some.push({ ...nameOf(table, row), old: how });
    };
    const select = `SELECT ${key}, ${rest} FROM ${table}`;
    /** Visits each row of one file with its twin in the other. */
    const pair = (from: Database, to: Database, visit: (row: unknown[], twin?: unknown[]) => void): void => {
      const find = to.prepare<unknown[], unknown[]>(`${select} WHERE (${key}) = (${key.map(() => '?')})`).raw();
      for (const row of from.prepare<[], unknown[]>(select).raw().iterate()) {
        visit(row, find.get(row.slice(0, key.length)));
      }
    };
    let twins = 0;
    pair(rebuilt, old, (row, twin) => {
      if (twin) twins++;
      if (!twin || !isSame(row, twin)) note(row, twin ? 'different' : 'missing');
    });
    if (old.prepare(`SELECT count(*) FROM ${table}`).pluck().get() === twins) continue;
    pair(old, rebuilt, (row, twin) => twin ?? note(row, 'extra'));
  }
  return found;
}
