import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as KafkaJs from 'kafkajs';
import { registerCodecs } from './codecs.ts';
import { brokersOf, type KafkaOptions } from './options.ts';

const require = createRequire(import.meta.url);

let loaded: typeof KafkaJs | undefined;

/** Left alone, an idle connection's queue wakes up about every millisecond. */
function calmIdleQueues(): void {
  const { prototype } = require('kafkajs/src/network/requestQueue');
  const schedule = prototype.scheduleCheckPendingRequests as () => void;
  prototype.scheduleCheckPendingRequests = function (this: { pending: unknown[] }): void {
    if (this.pending.length > 0) schedule.call(this);
  };
}

export function kafkajs(): typeof KafkaJs {
  if (!loaded) {
    loaded = require('kafkajs') as typeof KafkaJs;
    calmIdleQueues();
    registerCodecs(loaded);
  }
  return loaded;
}

/** kafkajs gives up quickly, and we then start afresh: its clients do not recover from every failure. */
export const RETRY = { retries: 3, initialRetryTime: 100, maxRetryTime: 1000 };

export function clientOf(options: KafkaOptions): KafkaJs.Kafka {
  const { Kafka, logLevel } = kafkajs();
  return new Kafka({
    clientId: 'permit-ledger',
    brokers: brokersOf(options),
    ssl: options.tls,
    sasl: options.sasl as KafkaJs.SASLOptions | undefined,
    connectionTimeout: 5000,
    requestTimeout: 15_000,
    retry: RETRY,
    logLevel: logLevel.NOTHING,
  });
}

/** Tells whether `work` ended in time. */
export async function endsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  const timer = new AbortController();
  const late = sleep(ms, false, { signal: timer.signal }).catch(() => false);
  return Promise.race([work.then(() => true), late]).finally(() => timer.abort());
}

/** Lets go of a client that may be broken, and does not wait long for it. */
export async function discard(client: { disconnect(): Promise<void> } | undefined): Promise<void> {
  if (client) await endsWithin(3000, client.disconnect()).catch(() => {});
}
