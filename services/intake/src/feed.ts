import { setTimeout as sleep } from 'node:timers/promises';
import { GENESIS, hashEvent } from '@permit/audit';
import { type CloudEvent, type Publisher, SOURCE, signed, type Topics, Trouble, TYPES } from '@permit/kafka';
import { Archived, Diverged, type Ledger, type Position, readProven, Summaries } from '@permit/ledger';

const LOOK_EVERY_MS = 250;
const TENANTS_AT_ONCE = 8;
const FAILED_TENANT_MS = 2000;

/**
 * Publishes each tenant's log from its position on, and then the new position. Every publisher goes on without a gap
 * from events that the brokers have, so the first copies are in order even while two nodes both believe that they lead.
 */
export class Feed {
  readonly #ledger: Ledger;
  readonly #publisher: Publisher;
  readonly #topics: Topics;
  readonly #positions: Map<string, Position>;
  readonly #failed = new Map<string, { trouble: Trouble; until_ms: number }>();

  constructor(ledger: Ledger, publisher: Publisher, topics: Topics, positions: Map<string, Position>) {
    this.#ledger = ledger;
    this.#publisher = publisher;
    this.#topics = topics;
    this.#positions = positions;
  }

  async run(signal: AbortSignal): Promise<void> {
    const trouble = new Trouble('The event feed', this.#ledger.parts.warn);
    while (!signal.aborted) {
      try {
        const more = await this.#round(signal);
        trouble.over();
        if (!more) await sleep(LOOK_EVERY_MS, undefined, { signal }).catch(() => {});
      } catch (error) {
        trouble.note(error);
        await trouble.pause(signal);
      }
    }
  }

  /** A page for each tenant that is behind, so that a long log holds up no other. Tells whether more is waiting. */
  async #round(signal: AbortSignal): Promise<boolean> {
    const behind = [...(await this.#ledger.parts.store.heads())].filter(
      ([tenant, head]) =>
        head !== this.#positions.get(tenant)?.seq && performance.now() >= (this.#failed.get(tenant)?.until_ms ?? 0),
    );
    let more = false;
    const work = async (): Promise<void> => {
      for (let next = behind.shift(); next && !signal.aborted; next = behind.shift()) {
        const [tenant, head] = next;
        try {
          const reached = await this.#advance(tenant, signal);
          if (reached !== undefined && reached < head) more = true;
          this.#failed.delete(tenant);
        } catch (error) {
          if (!signal.aborted) this.#noteFailure(tenant, error);
        }
      }
    };
    await Promise.all(Array.from({ length: TENANTS_AT_ONCE }, work));
    return more;
  }

  #noteFailure(tenant: string, error: unknown): void {
    const trouble =
      this.#failed.get(tenant)?.trouble ?? new Trouble(`The event feed of tenant ${tenant}`, this.#ledger.parts.warn);
    trouble.note(error);
    this.#failed.set(tenant, { trouble, until_ms: performance.now() + FAILED_TENANT_MS });
  }

  /** Gives the `seq` that it reached, if it moved. */
  async #advance(tenant: string, signal: AbortSignal): Promise<number | undefined> {
    const { store, keyring } = this.#ledger.parts;
    try {
      const from = this.#positions.get(tenant) ?? GENESIS;
      for await (const { events, texts, rows, position } of readProven(store, tenant, from, keyring)) {
        if (rows) throw new Archived(from.seq + 1);
        const messages = events.map((data, index) => {
          // After a restore, a `seq` is used again. A hash is not.
          const id = hashEvent(texts[index] as string);
          return { type: TYPES.event, id, source: SOURCE, time: data.at, tenant, data };
        });
        await this.#publishAll(messages, signal);
        this.#positions.set(tenant, position);
        const mark = { type: TYPES.position, id: position.hash, source: SOURCE, tenant, data: position };
        const message = signed(keyring.signer, this.#topics.positions, tenant, mark);
        await this.#publisher.publish({ ...message, partition: 0 }, signal);
        return position.seq;
      }
      return undefined;
    } catch (error) {
      if (error instanceof Archived) {
        const start = await new Summaries(this.#ledger.parts, tenant).start();
        this.#ledger.parts.warn(
          `The event feed of tenant ${tenant} goes on after event ${start.seq}. Earlier ones are archived.`,
        );
        this.#positions.set(tenant, start);
        return start.seq;
      }
      if (!(error instanceof Diverged)) throw error;
      // This throws until the tenant is recovered. Where the two branches part is not known here.
      await this.#ledger.tenant(tenant).catchUp();
      this.#positions.delete(tenant);
      return 0;
    }
  }

  /** Once one event is refused, those after it stay back. */
  async #publishAll(events: CloudEvent[], stop: AbortSignal): Promise<void> {
    const { signer } = this.#ledger.parts.keyring;
    const rest = new AbortController();
    const abort = (): void => rest.abort();
    stop.throwIfAborted();
    stop.addEventListener('abort', abort);
    const publish = (event: CloudEvent): Promise<void> =>
      this.#publisher
        .publish(signed(signer, this.#topics.events, event.tenant ?? null, event), rest.signal)
        .catch((error) => {
          abort();
          throw error;
        });
    await Promise.all(events.map(publish)).finally(() => stop.removeEventListener('abort', abort));
  }
}
