import { eventOf, inGroups, type Streams, Tombstoned, textOf } from './streams.ts';

/** Bounds what one poll costs, however many tenants there are. */
const LOOKS_PER_POLL = 32;

/** Only an administrator may list streams, so each tenant is named in a stream of ours before its first event. */
export class Heads {
  readonly #streams: Streams;
  readonly #logOf: (tenant: string) => string;
  readonly #list: string;
  /** In the order in which they were last looked at. */
  readonly #heads = new Map<string, number>();
  #listed = 0;

  constructor(streams: Streams, logOf: (tenant: string) => string) {
    this.#streams = streams;
    this.#logOf = logOf;
    this.#list = `${streams.prefix}.tenants`;
  }

  async announce(tenant: string): Promise<void> {
    await this.#streams.append(this.#list, [eventOf('permit.tenant', tenant)], 'any');
  }

  saw(tenant: string, seq: number): void {
    this.#heads.set(tenant, seq);
  }

  /** Looks at every new tenant, and at those of the others that have waited longest. */
  async poll(): Promise<Map<string, number>> {
    const due = new Set([...this.#heads.keys()].slice(0, LOOKS_PER_POLL));
    let listed = this.#listed;
    for await (const event of this.#streams.all(this.#list, listed)) {
      if (!this.#heads.has(textOf(event))) due.add(textOf(event));
      listed = Number(event.revision) + 1;
    }
    await inGroups([...due], async (tenant) => {
      const last = await this.#streams.last(this.#logOf(tenant)).catch((error) => {
        if (!(error instanceof Tombstoned)) throw error;
      });
      this.#heads.delete(tenant);
      this.#heads.set(tenant, Number(last?.revision ?? -1) + 1);
    });
    this.#listed = listed;
    return new Map(this.#heads);
  }
}
