import type { Database } from 'better-sqlite3';

export interface DeskOptions {
  /** The URL of the ledger whose tokens the desk trusts. */
  ledger: string;
  /** The desk's SQLite file. */
  database: string;
  /** By default, any free one. */
  port?: number;
  /** Awaited after an action is committed and before it is answered, to show what a lost answer does. */
  beforeAnswer?(claims: { call: string; effect: string }): unknown;
}

export interface Desk {
  url: string;
  db: Database;
  rows(table: 'tickets' | 'access' | 'drafts' | 'replies' | 'receipts'): Record<string, unknown>[];
  close(): void;
}

export function startDesk(options: DeskOptions): Promise<Desk>;
