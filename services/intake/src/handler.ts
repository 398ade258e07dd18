import { randomUUID } from 'node:crypto';
import { Problem, timeOf } from '@permit/contracts';
import {
  type CloudEvent,
  fingerprintOf,
  type Publisher,
  type Rejection,
  SOURCE,
  signed,
  type Topics,
  TYPES,
} from '@permit/kafka';
import type { Ledger } from '@permit/ledger';
import { type Claim, claimOf } from './envelope.ts';
import type { Received } from './inbox.ts';
import { TenantQueues } from './queues.ts';
import { explain, isPassing } from './refusal.ts';
import { type Reply, Requests } from './requests.ts';
import { type Request, Senders } from './senders.ts';

const RESULT_WITHHELD = 'It ran, but its result is too large for the topic. Do not repeat it.';

/** Takes a message to its end: an answer, a recorded receipt, or a dead letter. */
export class Handler {
  readonly #ledger: Ledger;
  readonly #publisher: Publisher;
  readonly #topics: Topics;
  readonly #senders: Senders;
  readonly #queues: TenantQueues;
  readonly #requests: Requests;

  constructor(ledger: Ledger, publisher: Publisher, topics: Topics, stopping: AbortSignal) {
    this.#ledger = ledger;
    this.#publisher = publisher;
    this.#topics = topics;
    this.#senders = new Senders(ledger);
    this.#queues = new TenantQueues(this.#senders, stopping);
    this.#requests = new Requests(ledger);
  }

  async handle(message: Received): Promise<void> {
    const delivery = randomUUID();
    const serve = async (request: Request): Promise<void> => {
      const reply = await (message.topic === this.#topics.receipts
        ? this.#requests.receipt(request)
        : this.#requests.intent(request, delivery));
      if (reply) await this.#answer(request.claim, reply);
    };
    let claim: Claim | undefined;
    try {
      claim = claimOf(message);
      await this.#queues.submit(claim, serve);
    } catch (error) {
      if (isPassing(error)) throw error;
      await this.#reject(message, claim, error);
    }
  }

  #publish(topic: string, event: Pick<CloudEvent, 'type' | 'tenant' | 'sender' | 'data'>): Promise<void> {
    const { keyring, runtime } = this.#ledger.parts;
    const whole = { id: randomUUID(), source: SOURCE, time: timeOf(runtime.now()), ...event };
    return this.#publisher.publish(signed(keyring.signer, topic, event.tenant ?? null, whole));
  }

  /** It names tenant and sender under the signature: another sender can copy an id and an attempt from the topic. */
  async #answer(claim: Claim, { type, data }: Reply): Promise<void> {
    try {
      await this.#publish(this.#topics.decisions, { type, tenant: claim.tenant, sender: claim.key, data });
    } catch (error) {
      if ((error as Problem).code !== 'too_large' || data.result === undefined) throw error;
      const withheld = { ...data, result: undefined, deliver: false, message: RESULT_WITHHELD };
      await this.#answer(claim, { type, data: withheld });
    }
  }

  #reject(message: Received, claim: Claim | undefined, error: unknown): Promise<void> {
    const { topic, partition, offset, unreadable_from } = message;
    if (!(error instanceof Problem)) {
      this.#ledger.parts.warn(`Message ${offset} of ${topic}/${partition} failed: ${(error as Error).stack}`);
    }
    const data: Rejection = {
      topic,
      partition,
      offset,
      first_offset: unreadable_from,
      ...explain(error),
      fingerprint: claim && fingerprintOf(topic, claim.tenant, claim),
    };
    // A key that names no tenant is content like any other.
    const tenant = claim && this.#senders.knows(claim.tenant) ? claim.tenant : undefined;
    return this.#publish(this.#topics.deadLetters, { type: TYPES.rejected, tenant, data });
  }
}
