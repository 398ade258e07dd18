export { Courier, type CourierOptions } from './courier.ts';
export type { WebhookOptions } from './notifier.ts';
export { Reconciler } from './reconciler.ts';
