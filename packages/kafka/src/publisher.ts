import { setImmediate as nextTurn } from 'node:timers/promises';
import { Problem } from '@permit/contracts';
import type { Kafka, Producer } from 'kafkajs';
import { discard, kafkajs, RETRY } from './driver.ts';
import type { Outgoing } from './messages.ts';
import { Trouble } from './trouble.ts';

/** Half of what a broker takes by default. */
const SEND_BYTES = 512 * 1024;
const OVERHEAD_BYTES = 300;

interface Waiting {
  message: Outgoing;
  signal?: AbortSignal;
  resolve(): void;
  reject(error: unknown): void;
}

interface PublisherOptions {
  /** Runs before each new connection. */
  prepare?(): Promise<void>;
  warn?(message: string): void;
}

const isTooLarge = (error: unknown): boolean =>
  ['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE'].includes((error as { type?: string }).type ?? '');

/**
 * Publishes at least once and in order, one request at a time; what waits meanwhile shares the next. kafkajs's
 * idempotent producer is not used, since after a failure it can have the broker drop a new message as a repeat.
 */
export class Publisher {
  readonly trouble: Trouble;
  readonly #kafka: Kafka;
  readonly #prepare?: () => Promise<void>;
  readonly #closing = new AbortController();
  #producer?: Producer;
  #queue: Waiting[] = [];
  #draining?: Promise<void>;

  constructor(kafka: Kafka, { prepare, warn }: PublisherOptions = {}) {
    this.#kafka = kafka;
    this.#prepare = prepare;
    this.trouble = new Trouble('Publishing to Kafka', warn);
  }

  /**
   * Resolves when all in-sync replicas have the message. It keeps trying until then, and rejects only if the message
   * is `too_large`, if the signal is aborted before a try, or on closing.
   */
  publish(message: Outgoing, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#queue.push({ message, signal, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  async #connect(): Promise<Producer> {
    if (this.#producer) return this.#producer;
    await this.#prepare?.();
    this.#producer = this.#kafka.producer({
      allowAutoTopicCreation: false,
      createPartitioner: kafkajs().Partitioners.DefaultPartitioner,
      retry: RETRY,
    });
    await this.#producer.connect();
    return this.#producer;
  }

  #dropUnwanted(): void {
    const closed = this.#closing.signal.aborted;
    this.#queue = this.#queue.filter(({ signal, reject }) => {
      if (!closed && !signal?.aborted) return true;
      reject(new Problem('unavailable', 'The message was not published.'));
      return false;
    });
  }

  #take(most: number): Waiting[] {
    let bytes = 0;
    const end = this.#queue.findIndex(({ message }, index) => {
      bytes += message.value.length + OVERHEAD_BYTES;
      return index === most || (index > 0 && bytes > SEND_BYTES);
    });
    return this.#queue.splice(0, end === -1 ? this.#queue.length : end);
  }

  async #send(producer: Producer, some: Waiting[]): Promise<void> {
    const topics = [...new Set(some.map(({ message }) => message.topic))];
    const topicMessages = topics.map((topic) => ({
      topic,
      messages: some.flatMap(({ message }) => (message.topic === topic ? message : [])),
    }));
    await producer.sendBatch({ topicMessages, acks: -1, timeout: 10_000 });
    for (const { resolve } of some) resolve();
  }

  async #drain(): Promise<void> {
    let most = Number.POSITIVE_INFINITY;
    do {
      let some: Waiting[] = [];
      try {
        const producer = this.#closing.signal.aborted ? undefined : await this.#connect();
        await nextTurn();
        this.#dropUnwanted();
        some = this.#take(most);
        if (producer && some.length > 0) await this.#send(producer, some);
        this.trouble.over();
        most *= 2;
      } catch (error) {
        if (isTooLarge(error) && some.length === 1) {
          some[0]?.reject(new Problem('too_large', 'The message is larger than its topic allows.'));
          continue;
        }
        this.#queue = [...some, ...this.#queue];
        if (isTooLarge(error)) most = Math.ceil(some.length / 2);
        else await this.#recover(error);
      }
    } while (this.#queue.length > 0);
    this.#draining = undefined;
  }

  async #recover(error: unknown): Promise<void> {
    this.trouble.note(error);
    void discard(this.#producer);
    this.#producer = undefined;
    await this.trouble.pause(this.#closing.signal);
    this.#dropUnwanted();
    // With nothing left to send, nothing would show that the trouble has passed.
    if (this.#queue.length === 0) this.trouble.over();
  }

  /** What still waits is rejected. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.#draining;
    await discard(this.#producer);
  }
}
