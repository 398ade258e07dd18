import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Checkpoint } from '@permit/contracts';
import type { Ledger } from '@permit/ledger';
import { endpointOf, post } from './endpoint.ts';

type Deliver = (checkpoint: Checkpoint) => Promise<void>;

/** A checkpoint of another branch has another name, so none replaces one that could expose a restore. */
const toFolder =
  (folder: string): Deliver =>
  async (checkpoint) => {
    const { tenant, seq, hash } = checkpoint;
    const name = `${String(seq).padStart(12, '0')}-${hash.slice(0, 16)}.json`;
    const draft = join(folder, tenant, `.${name}.${process.pid}`);
    await mkdir(join(folder, tenant), { recursive: true });
    await writeFile(draft, `${JSON.stringify(checkpoint)}\n`, { flush: true });
    await rename(draft, join(folder, tenant, name));
  };

const toUrl =
  (url: URL, token?: string): Deliver =>
  async (checkpoint) => {
    const failure = await post(url, token ? { authorization: `Bearer ${token}` } : {}, JSON.stringify(checkpoint));
    if (failure) throw new Error(`${url.origin} ${failure}`);
  };

export interface PublisherOptions {
  /** A folder, or an http or https URL. */
  to: string;
  every_ms: number;
  /** Sent to a URL as a bearer token. */
  token?: string;
}

/** Delivers each tenant's newest checkpoint to a place that a restore of this deployment does not reach. */
export class CheckpointPublisher {
  readonly #ledger: Ledger;
  readonly #deliver: Deliver;
  readonly #every_ms: number;
  readonly #delivered = new Map<string, number>();
  readonly #stopping = new AbortController();
  #running?: Promise<void>;
  #warned = '';

  constructor(ledger: Ledger, { to, every_ms, token }: PublisherOptions) {
    const url = endpointOf(to);
    if (!url && to.includes('://')) {
      throw new Error('Checkpoints go to a folder, or to an http or https URL with no user name.');
    }
    this.#ledger = ledger;
    this.#deliver = url ? toUrl(url, token) : toFolder(to);
    this.#every_ms = every_ms;
  }

  async #deliverNewest(tenant: string): Promise<void> {
    const checkpoint = await this.#ledger.local(tenant).checkpoint();
    await this.#deliver(checkpoint);
    this.#delivered.set(tenant, checkpoint.seq);
  }

  /** What fails is tried again in the next round. A lasting failure is told once. */
  async runOnce(): Promise<void> {
    let failure = '';
    const keep = ({ message }: Error): undefined => {
      failure = message;
    };
    for (const [tenant, head] of (await this.#ledger.parts.store.heads().catch(keep)) ?? []) {
      if (head !== (this.#delivered.get(tenant) ?? 0)) await this.#deliverNewest(tenant).catch(keep);
    }
    if (failure && failure !== this.#warned) this.#ledger.parts.warn(`A checkpoint was not delivered: ${failure}`);
    this.#warned = failure;
  }

  start(): void {
    const { signal } = this.#stopping;
    this.#running = (async () => {
      while (!signal.aborted) {
        await this.runOnce();
        await sleep(this.#every_ms, undefined, { signal }).catch(() => {});
      }
    })();
  }

  /** Delivers once more. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#running;
    await this.runOnce();
  }
}
