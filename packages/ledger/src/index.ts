export {
  Archived,
  COMMIT_BOUNDS_SECONDS,
  createKeyringFile,
  Diverged,
  defaultDataFolder,
  existingKeyring,
  FEW_TENANTS,
  holdsNoLedger,
  type Job,
  Keyring,
  newKeyringFile,
  type Projection,
  readProven,
  Summaries,
  systemRuntime,
  type Tenant,
  withLeanHeap,
} from '@permit/engine';
export type { Due, Position } from '@permit/history';
export { type Access, type Credential, holds, localAccess } from './access.ts';
export type { LedgerParts, SessionOptions } from './context.ts';
export { askForReceipt, type ReceiptQuestion } from './destinations/receipts.ts';
export { keepRetention } from './erasure/retention.ts';
export { KEY_PREFIX } from './keys/api-keys.ts';
export { homeTenantOf } from './keys/home-tenant.ts';
export { Ledger } from './ledger.ts';
export { Gauges, type Reading } from './metrics/gauges.ts';
export { concealReceipt } from './operations/evidence.ts';
export { exportLog, readHistory, verifyLog } from './operations/history.ts';
export { renewCards } from './operations/renew.ts';
export { Readiness } from './readiness.ts';
export type { Finding, Missing, ReplaySummary } from './replay/findings.ts';
export { type Past, seqAt, withPast } from './replay/past.ts';
export { replay, replayPlan, replayWith } from './replay/replay.ts';
export type { Session } from './session.ts';
