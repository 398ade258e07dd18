import type { State, Table, Tables, View } from './state.ts';

/** Changed rows by key. `null` is a removal. */
export type Rows = Map<string, unknown>;
export type Changes = Map<Table, Rows>;

export function rowsOf(changes: Changes, table: Table): Rows {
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
  #sinceMark?: [rows: Rows, key: string, before: unknown][];

  constructor(base: View = EMPTY) {
    this.#base = base;
  }

  get<T extends Table>(table: T, key: string): Tables[T] | undefined {
    const row = this.changes.get(table)?.get(key) as Tables[T] | null | undefined;
    return row === undefined ? this.#base.get(table, key) : (row ?? undefined);
  }

  set<T extends Table>(table: T, key: string, row: Tables[T] | undefined): void {
    const rows = rowsOf(this.changes, table);
    this.#sinceMark?.push([rows, key, rows.get(key)]);
    rows.set(key, row ?? null);
  }

  mark(): void {
    this.#sinceMark = [];
  }

  /** Takes back what was set since `mark`. */
  rollBack(): void {
    for (const [rows, key, before] of this.#sinceMark?.splice(0).reverse() ?? []) {
      if (before === undefined) rows.delete(key);
      else rows.set(key, before);
    }
  }
}

/** Takes in rows as a summary of archived events has them. */
export function setRows(state: State, rows: [table: string, key: string, row: unknown][] = []): void {
  for (const [table, key, row] of rows) state.set(table as Table, key, (row ?? undefined) as never);
}
