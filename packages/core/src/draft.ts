import type { State, Table, Tables, View } from './state.ts';

/** Changed rows by table and key. `undefined` is a removal. */
export type Changes = Map<Table, Map<string, unknown>>;

export function rowsOf(changes: Changes, table: Table): Map<string, unknown> {
  let rows = changes.get(table);
  if (!rows) {
    rows = new Map();
    changes.set(table, rows);
  }
  return rows;
}

const EMPTY: View = { get: () => undefined };

/** Changes held above a view until their events are durable. With no view beneath, it is a whole state in memory. */
export class Draft implements State {
  readonly changes: Changes = new Map();
  readonly #base: View;

  constructor(base: View = EMPTY) {
    this.#base = base;
  }

  get<T extends Table>(table: T, key: string): Tables[T] | undefined {
    const rows = this.changes.size === 0 ? undefined : this.changes.get(table);
    const row = rows?.get(key) as Tables[T] | undefined;
    return row !== undefined || rows?.has(key) ? row : this.#base.get(table, key);
  }

  set<T extends Table>(table: T, key: string, row: Tables[T] | undefined): void {
    rowsOf(this.changes, table).set(key, row);
  }

  writeTo(state: State): void {
    for (const [table, rows] of this.changes) {
      for (const [key, row] of rows) state.set(table, key, row as Tables[Table]);
    }
  }
}
