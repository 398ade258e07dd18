import { randomUUID } from 'node:crypto';
import { openOwn, type Publisher, SOURCE, Subscriber, signed, type Topics, TYPES } from '@permit/kafka';
import type { Ledger, Position } from '@permit/ledger';
import type { EachBatchPayload, Kafka } from 'kafkajs';
import { Feed } from './feed.ts';

interface FeedLeaderOptions {
  ledger: Ledger;
  publisher: Publisher;
  topics: Topics;
  group: string;
  prepare(): Promise<void>;
}

/** One stretch of time for which this node has the feed. */
interface Term {
  mark: string;
  positions: Map<string, Position>;
  ending: AbortController;
  feed?: Promise<void>;
}

/** Not a tenant's name. */
const MARK_KEY = '_leader';

/**
 * The feed runs on the node that the group gives the first partition of the compacted topic of positions. That node
 * writes a mark there, and reads from the beginning. When it meets its mark, it has every position.
 */
export class FeedLeader {
  readonly subscriber: Subscriber;
  readonly #options: FeedLeaderOptions;
  #term?: Term;

  constructor(kafka: Kafka, options: FeedLeaderOptions) {
    const { ledger, topics, group, prepare } = options;
    this.#options = options;
    this.subscriber = new Subscriber(kafka, {
      group,
      topics: [topics.positions],
      prepare,
      warn: ledger.parts.warn,
      assigned: (partitions) => {
        this.#term?.ending.abort();
        this.#term = undefined;
        // The group commits no offset, so each assignment reads from the beginning.
        if (partitions[topics.positions]?.includes(0)) this.#begin();
      },
      take: (batch) => this.#take(batch),
    });
  }

  #begin(): void {
    const { ledger, publisher, topics } = this.#options;
    const term: Term = { mark: randomUUID(), positions: new Map(), ending: new AbortController() };
    this.#term = term;
    const event = { type: TYPES.position, id: term.mark, source: SOURCE, data: {} };
    const mark = { ...signed(ledger.parts.keyring.signer, topics.positions, MARK_KEY, event), partition: 0 };
    publisher.publish(mark, term.ending.signal).catch(() => {});
  }

  #take({ batch, resolveOffset }: EachBatchPayload): void {
    const { ledger, publisher, topics } = this.#options;
    const term = this.#term;
    resolveOffset(batch.lastOffset());
    for (const message of batch.messages) {
      if (!term || term.feed) return;
      const event = openOwn(message, ledger.parts.keyring.lookup);
      if (event?.type !== TYPES.position) continue;
      if (event.tenant !== undefined) term.positions.set(event.tenant, event.data as Position);
      if (event.id === term.mark)
        term.feed = new Feed(ledger, publisher, topics, term.positions).run(term.ending.signal);
    }
  }

  async close(): Promise<void> {
    const term = this.#term;
    term?.ending.abort();
    await Promise.all([this.subscriber.close(), term?.feed]);
  }
}
