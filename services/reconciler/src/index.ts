export { Courier, type CourierOptions } from './checkpoints.ts';
export type { WebhookOptions } from './notices.ts';
export { Reconciler, type ReconcilerOptions } from './reconciler.ts';
