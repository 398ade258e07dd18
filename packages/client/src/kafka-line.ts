import { type KeyObject, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '@permit/contracts';
import {
  type CloudEvent,
  clientOf,
  discard,
  fingerprintOf,
  type KafkaOptions,
  type MessageSigner,
  openOwn,
  Publisher,
  type Rejection,
  Subscriber,
  signed,
  type Topics,
  TYPES,
  topicsOf,
} from '@permit/kafka';
import type { EachBatchPayload, Kafka, KafkaMessage } from 'kafkajs';

interface LineOptions extends KafkaOptions {
  tenant: string;
  signer: MessageSigner;
  /** Finds one of the ledger's public keys. */
  ledgerKey(id: string): KeyObject | undefined;
}

interface Question {
  topic: 'intents' | 'receipts';
  event: Pick<CloudEvent<{ attempt?: string; [field: string]: unknown }>, 'type' | 'id' | 'reply' | 'data'>;
  /** The type of its answer. */
  expects: string;
  within_ms: number;
}

interface Waiter {
  resolve(data: unknown): void;
  reject(error: unknown): void;
}

/** Not a problem that passes, so nothing tries again. */
const closed = (): Error => new Error('The connection to Kafka was closed.');

const answerKey = (type: string, id: unknown, attempt: unknown): string => JSON.stringify([type, id, attempt]);

/** Signed questions out, and the ledger's answers back. An answer that nobody here waits for does nothing. */
export class KafkaLine {
  readonly #options: LineOptions;
  readonly #kafka: Kafka;
  readonly #topics: Topics;
  readonly #publisher: Publisher;
  /** By what its answer would say, and by what its dead letter would. */
  readonly #waiters = new Map<string, Waiter>();
  /** Where to read on, by topic and partition. The group is this process's alone, and commits nothing. */
  readonly #offsets = new Map<string, string>();
  #subscriber?: Subscriber;
  #closed = false;

  constructor(options: LineOptions) {
    this.#options = options;
    this.#kafka = clientOf(options);
    this.#topics = topicsOf(options);
    this.#publisher = new Publisher(this.#kafka);
  }

  /** Every answer from now on is read. It fails if none could be, since a question would then spend budget in vain. */
  async open(within_ms: number): Promise<void> {
    const topics = [this.#topics.decisions, this.#topics.deadLetters];
    const admin = this.#kafka.admin();
    try {
      await admin.connect();
      await admin.fetchTopicMetadata({ topics });
      for (const topic of topics) {
        for (const { partition, high } of await admin.fetchTopicOffsets(topic)) {
          this.#offsets.set(`${topic} ${partition}`, high);
        }
      }
    } catch (cause) {
      const advice = 'Check the brokers, and that a ledger has run with: permit serve --kafka';
      const reason = `${topics.join(' and ')} cannot be read (${(cause as Error).message}). ${advice}`;
      throw new Problem('unavailable', reason, [], { cause });
    } finally {
      await discard(admin);
    }
    this.#subscriber = new Subscriber(this.#kafka, {
      group: `${this.#options.prefix ?? ''}permit.sdk.${randomUUID()}`,
      topics,
      assigned: (partitions, consumer) => {
        for (const [topic, numbers] of Object.entries(partitions)) {
          for (const partition of numbers) {
            const offset = this.#offsets.get(`${topic} ${partition}`);
            if (offset !== undefined) consumer.seek({ topic, partition, offset });
          }
        }
      },
      take: (batch) => this.#take(batch),
    });
    for (const end = performance.now() + within_ms; !this.#subscriber.consumer; await sleep(20)) {
      if (performance.now() < end) continue;
      const cause = this.#subscriber.trouble.cause ?? 'the brokers did not answer';
      await this.close();
      throw new Problem('unavailable', `No consumer group could be joined: ${cause}`);
    }
  }

  #take({ batch, resolveOffset }: EachBatchPayload): void {
    for (const message of batch.messages) this.#hear(message);
    resolveOffset(batch.lastOffset());
    this.#offsets.set(`${batch.topic} ${batch.partition}`, String(BigInt(batch.lastOffset()) + 1n));
  }

  /** Most messages are for others, so this looks before the signature is checked. It proves nothing. */
  #waiterFor({ key, value }: KafkaMessage): Waiter | undefined {
    if (this.#waiters.size === 0 || (key !== null && key.toString() !== this.#options.tenant)) return undefined;
    try {
      const { type, data } = JSON.parse(String(value));
      return this.#waiters.get(type === TYPES.rejected ? data.fingerprint : answerKey(type, data.id, data.attempt));
    } catch {
      return undefined;
    }
  }

  #hear(message: KafkaMessage): void {
    const { tenant, signer, ledgerKey } = this.#options;
    const waiter = this.#waiterFor(message);
    const event = waiter && openOwn(message, ledgerKey);
    if (!waiter || !event) return;
    if (event.type === TYPES.rejected) {
      const { reason, message: words } = event.data as Rejection;
      waiter.reject(new Problem(reason, words));
    } else if (event.tenant === tenant && event.sender === signer.id) {
      const { id: _id, attempt: _attempt, ...answer } = event.data as Record<string, unknown>;
      waiter.resolve(answer);
    }
  }

  /** A question that is given up on before the brokers have it is not sent later. */
  async ask<Answer>({ topic: name, event, expects, within_ms }: Question): Promise<Answer> {
    if (this.#closed) throw closed();
    const { tenant, signer } = this.#options;
    const topic = this.#topics[name];
    const whole = { source: 'urn:permit:sdk', time: new Date().toISOString(), tenant, ...event };
    const message = signed(signer, topic, tenant, whole);
    const signature = Buffer.from(message.headers['permit-signature'] as string, 'base64');
    const keys = [
      answerKey(expects, event.id, event.data.attempt),
      fingerprintOf(topic, tenant, { key: signer.id, signature, value: message.value }),
    ];
    const wanted = new AbortController();
    let waiter!: Waiter;
    const answer = new Promise((resolve, reject) => {
      waiter = { resolve, reject };
    });
    const timer = setTimeout(() => waiter.reject(this.#silence()), within_ms);
    for (const key of keys) this.#waiters.set(key, waiter);
    this.#publisher.publish(message, wanted.signal).catch(waiter.reject);
    try {
      return (await answer) as Answer;
    } finally {
      clearTimeout(timer);
      wanted.abort();
      for (const key of keys) if (this.#waiters.get(key) === waiter) this.#waiters.delete(key);
    }
  }

  #silence(): Problem {
    const cause = this.#publisher.trouble.cause ?? this.#subscriber?.trouble.cause;
    return new Problem('unavailable', `No answer signed by the ledger came in time${cause ? ` (${cause})` : ''}.`);
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const { reject } of this.#waiters.values()) reject(closed());
    await Promise.all([this.#publisher.close(), this.#subscriber?.close()]);
  }
}
