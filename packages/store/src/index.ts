export { MemoryStore } from './memory.ts';
export { openStore } from './open.ts';
export type * from './port.ts';
export { type Database, type Layout, openDatabase, type Statement, sqliteCode } from './sqlite/database.ts';
export { logWriter } from './sqlite/log-writer.ts';
export { SqliteStore } from './sqlite/store.ts';
export { type DatabaseJob, DatabaseThread, type JobRunner, openJob, serveJobs } from './sqlite/thread.ts';
export { vaultWriter } from './sqlite/vault.ts';
