import { type Place, Subscriber, type Unreadable } from '@permit/kafka';
import type { EachBatchPayload, Kafka, KafkaMessage } from 'kafkajs';

/** Per partition. Past either, the partition pauses until half of its messages are finished. */
const MAX_OPEN = 2000;
const MAX_OPEN_BYTES = 16 * 1024 * 1024;
const COMMIT_EVERY_MS = 250;

export interface Received extends Place, Unreadable, Pick<KafkaMessage, 'key' | 'value' | 'headers'> {}

interface InboxOptions {
  topic: string;
  group: string;
  prepare(): Promise<void>;
  /** Resolves when nothing remains to be done for the message. It rejects only on stopping. */
  handle(message: Received): Promise<void>;
  warn(message: string): void;
}

/** The messages of one partition that were taken and are not finished. */
class Window {
  readonly open = new Set<bigint>();
  bytes = 0;
  /** The offset after the last one taken. */
  next = 0n;
  /** Whether it was read from since this node was last given the partition. */
  current = false;
  committed?: bigint;
  resume?: () => void;

  fills(share: number): boolean {
    return this.open.size >= share * MAX_OPEN || this.bytes >= share * MAX_OPEN_BYTES;
  }

  /** Everything before this offset is finished. */
  get finished(): bigint {
    let first = this.next;
    for (const offset of this.open) if (offset < first) first = offset;
    return first;
  }
}

/** Reads a topic without waiting for each message, and commits no offset past one that is unfinished. */
export class Inbox {
  readonly subscriber: Subscriber;
  readonly #options: InboxOptions;
  readonly #windows = new Map<number, Window>();
  readonly #handling = new Set<Promise<void>>();
  readonly #timer = setInterval(() => this.#commit(), COMMIT_EVERY_MS);
  #assigned: number[] = [];
  #committing?: Promise<void>;
  #stopped = false;

  constructor(kafka: Kafka, options: InboxOptions) {
    const { topic, group, prepare, warn } = options;
    this.#options = options;
    this.subscriber = new Subscriber(kafka, {
      group,
      topics: [topic],
      prepare,
      warn,
      assigned: (partitions) => {
        const before = this.#assigned;
        this.#assigned = partitions[topic] ?? [];
        // Another node may have had these meanwhile, and its commits must not be undone.
        for (const [partition, window] of this.#windows) window.current &&= before.includes(partition);
      },
      take: (batch) => this.#take(batch),
    });
  }

  #take({ batch: { topic, partition, messages }, resolveOffset, pause }: EachBatchPayload): void {
    if (this.#stopped) return void pause();
    const window = this.#windows.get(partition) ?? new Window();
    this.#windows.set(partition, window);
    let last: string | undefined;
    for (const message of messages) {
      if (window.fills(1)) break;
      const { key, value, headers, offset, unreadable_from } = message as KafkaMessage & Unreadable;
      // A rebalance delivers again what may still be under way here.
      if (!window.open.has(BigInt(offset))) {
        this.#open(window, { topic, partition, offset, key, value, headers, unreadable_from });
      }
      last = offset;
    }
    if (last !== undefined) {
      window.next = BigInt(last) + 1n;
      window.current = true;
      resolveOffset(last);
    }
    if (window.fills(1)) window.resume = pause();
  }

  #open(window: Window, message: Received): void {
    const [offset, bytes] = [BigInt(message.offset), message.value?.length ?? 0];
    window.open.add(offset);
    window.bytes += bytes;
    const finish = (): void => {
      window.open.delete(offset);
      window.bytes -= bytes;
      if (window.fills(0.5) || this.#stopped) return;
      window.resume?.();
      window.resume = undefined;
    };
    const handling: Promise<void> = this.#options
      .handle(message)
      .then(finish, () => {})
      .finally(() => this.#handling.delete(handling));
    this.#handling.add(handling);
  }

  /** A commit that fails costs only a redelivery, and the next one makes up for it. */
  #commit(): Promise<void> | undefined {
    const { consumer } = this.subscriber;
    const moved = [...this.#windows]
      .filter(([partition, { current }]) => current && this.#assigned.includes(partition))
      .map(([partition, window]) => ({ partition, window, offset: window.finished }))
      .filter(({ window, offset }) => offset !== window.committed);
    if (this.#committing || !consumer || moved.length === 0) return this.#committing;
    const { topic } = this.#options;
    this.#committing = consumer
      .commitOffsets(moved.map(({ partition, offset }) => ({ topic, partition, offset: String(offset) })))
      .then(() => {
        for (const { window, offset } of moved) window.committed = offset;
      })
      .catch(() => {})
      .finally(() => {
        this.#committing = undefined;
      });
    return this.#committing;
  }

  /** Takes no more, and waits for what it has taken. */
  async drain(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.#handling);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#committing;
    await this.#commit();
    await this.subscriber.close();
  }
}
