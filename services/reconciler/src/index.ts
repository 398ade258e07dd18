export { CheckpointPublisher, type PublisherOptions } from './checkpoint-publisher.ts';
export type { WebhookOptions } from './notifier.ts';
export { Reconciler } from './reconciler.ts';
