export type { WebhookOptions } from './notices.ts';
export { Reconciler, type ReconcilerOptions } from './reconciler.ts';
