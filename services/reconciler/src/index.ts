export { Courier, type CourierOptions } from './courier.ts';
export type { WebhookOptions } from './notices.ts';
export { Reconciler } from './reconciler.ts';
