import type { Consumer, EachBatchPayload, Kafka } from 'kafkajs';
import { discard, RETRY } from './driver.ts';
import { Trouble } from './trouble.ts';

/** How long a dead node keeps its partitions. It is well within the 30 seconds in which an `allow` is recovered. */
const SESSION_MS = 10_000;
const SILENCE_MS = 60_000;

interface Subscription {
  group: string;
  topics: string[];
  /** Runs before each new consumer. */
  prepare?(): Promise<void>;
  /** Told of the partitions, by topic, that this member has from now on. */
  assigned?(partitions: Record<string, number[]>, consumer: Consumer): void;
  /** It calls `resolveOffset` for what it has taken, and returns at once: heartbeats wait for it. */
  take(batch: EachBatchPayload): void;
  warn?(message: string): void;
}

/** A member of a consumer group. After some crashes kafkajs stays down, so every crash gets a new consumer. */
export class Subscriber {
  readonly trouble: Trouble;
  /** Present from joining the group until a crash. */
  consumer?: Consumer;
  readonly #kafka: Kafka;
  readonly #subscription: Subscription;
  readonly #closing = new AbortController();
  readonly #running: Promise<void>;

  constructor(kafka: Kafka, subscription: Subscription) {
    this.#kafka = kafka;
    this.#subscription = subscription;
    this.trouble = new Trouble(`Reading ${subscription.topics.join(' and ')}`, subscription.warn);
    this.#running = this.#supervise();
  }

  async #supervise(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      const consumer = this.#kafka.consumer({
        groupId: this.#subscription.group,
        sessionTimeout: SESSION_MS,
        rebalanceTimeout: 2 * SESSION_MS,
        heartbeatInterval: 1000,
        // A paused partition resumes only with the next fetch.
        maxWaitTimeInMs: 250,
        maxBytesPerPartition: 256 * 1024,
        allowAutoTopicCreation: false,
        retry: { ...RETRY, restartOnFailure: async () => false },
      });
      const error = await this.#untilCrash(consumer);
      this.consumer = undefined;
      this.#subscription.assigned?.({}, consumer);
      if (!signal.aborted) this.trouble.note(error);
      await discard(consumer);
      await this.trouble.pause(signal);
    }
  }

  async #untilCrash(consumer: Consumer): Promise<unknown> {
    const { topics, prepare, assigned, take } = this.#subscription;
    const { signal } = this.#closing;
    let over = false;
    let end: (error: unknown) => void = () => {};
    const ended = new Promise((resolve) => {
      end = resolve;
    });
    const watchdog = setTimeout(() => end(new Error('the brokers have not answered for a minute')), SILENCE_MS);
    signal.addEventListener('abort', end);
    consumer.on(consumer.events.CRASH, ({ payload }) => end(payload.error));
    consumer.on(consumer.events.HEARTBEAT, () => over || watchdog.refresh());
    consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
      if (over) return;
      this.consumer = consumer;
      this.trouble.over();
      assigned?.(payload.memberAssignment, consumer);
    });
    const steps = [
      () => prepare?.(),
      () => consumer.connect(),
      // Otherwise an offset that is out of range skips to the end.
      () => consumer.subscribe({ topics, fromBeginning: true }),
      () =>
        consumer.run({
          autoCommit: false,
          eachBatchAutoResolve: false,
          eachBatch: async (batch) => (over ? undefined : take(batch)),
        }),
    ];
    const start = async (): Promise<void> => {
      for (const step of steps) if (!over) await step();
      // It was given up while it started, and would otherwise keep its partitions.
      if (over) await discard(consumer);
    };
    start().catch(end);

    const error = await ended;
    over = true;
    clearTimeout(watchdog);
    signal.removeEventListener('abort', end);
    return error;
  }

  /** Leaves the group. */
  close(): Promise<void> {
    this.#closing.abort();
    return this.#running;
  }
}
