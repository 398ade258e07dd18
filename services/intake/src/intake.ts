import {
  boundDecoding,
  clientOf,
  endsWithin,
  type KafkaOptions,
  Publisher,
  type Topics,
  topicsOf,
} from '@permit/kafka';
import type { Ledger } from '@permit/ledger';
import type { Kafka } from 'kafkajs';
import { FeedLeader } from './feed-leader.ts';
import { Handler } from './handler.ts';
import { Inbox } from './inbox.ts';
import { TopicKeeper } from './topics.ts';

const READY_WITHIN_MS = 2000;
const DRAIN_MS = 15_000;

export interface IntakeOptions extends KafkaOptions {
  /** Of each topic that it creates. */
  partitions?: number;
  /** Decide intents, and publish the log. */
  intents: boolean;
  /** Record receipts. */
  receipts: boolean;
}

async function promptly<T>(answer: Promise<T>): Promise<T> {
  if (await endsWithin(READY_WITHIN_MS, answer)) return answer;
  throw new Error('The brokers do not answer.');
}

/** One node's work on Kafka. Brokers that are down stop nothing: it keeps trying, and is not ready meanwhile. */
export class Intake {
  readonly #ledger: Ledger;
  readonly #options: IntakeOptions;
  readonly #kafka: Kafka;
  readonly #topics: Topics;
  readonly #keeper: TopicKeeper;
  readonly #stopping = new AbortController();
  readonly #publishers: Publisher[] = [];
  readonly #inboxes: Inbox[] = [];
  /** By topic. */
  readonly #groups = new Map<string, string>();
  #feed?: FeedLeader;

  constructor(ledger: Ledger, options: IntakeOptions) {
    boundDecoding();
    this.#ledger = ledger;
    this.#options = options;
    this.#kafka = clientOf(options);
    this.#topics = topicsOf(options);
    this.#keeper = new TopicKeeper(this.#kafka, this.#topics, options.partitions ?? 8);
  }

  start(): void {
    const [ledger, kafka, topics] = [this.#ledger, this.#kafka, this.#topics];
    const { prefix = '', intents, receipts } = this.#options;
    const shared = { prepare: () => this.#keeper.ensure(), warn: ledger.parts.warn };
    const newPublisher = (): Publisher => {
      const publisher = new Publisher(kafka, shared);
      this.#publishers.push(publisher);
      return publisher;
    };
    const handler = new Handler(ledger, newPublisher(), topics, this.#stopping.signal);
    const listen = (topic: string, group: string): void => {
      this.#groups.set(topic, group);
      this.#inboxes.push(new Inbox(kafka, { ...shared, topic, group, handle: (message) => handler.handle(message) }));
    };
    if (receipts) listen(topics.receipts, `${prefix}permit.reconciler`);
    if (!intents) return;
    listen(topics.intents, `${prefix}permit.intake`);
    // With a publisher of its own, a long log never delays an answer.
    const group = `${prefix}permit.feed`;
    this.#feed = new FeedLeader(kafka, { ...shared, ledger, topics, group, publisher: newPublisher() });
  }

  /** Throws unless the brokers answer now, every consumer is in its group, and publishing works. */
  async assertReady(): Promise<void> {
    const readers = [...this.#inboxes, ...(this.#feed ? [this.#feed] : [])];
    if (readers.some(({ subscriber }) => !subscriber.consumer)) throw new Error('A consumer is not in its group.');
    if (this.#publishers.some(({ trouble }) => trouble.cause !== undefined)) throw new Error('Publishing fails.');
    await promptly(this.#keeper.ensure());
  }

  /** By topic, for all nodes together. It asks the brokers, so it also sees what no consumer is taking. */
  async lag(): Promise<Record<string, number>> {
    const lags = [...this.#groups].map(async ([topic, group]) => [topic, await this.#keeper.lagOf(topic, group)]);
    return Object.fromEntries(await promptly(Promise.all(lags)));
  }

  /** Finishes what it has taken, and commits. What it cannot finish in time is delivered again. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    const drained = Promise.all(this.#inboxes.map((inbox) => inbox.drain()));
    await Promise.all([endsWithin(DRAIN_MS, drained), this.#feed?.close()]);
    await Promise.all([...this.#inboxes, ...this.#publishers].map((part) => part.close()));
    await this.#keeper.close();
  }
}
