import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Checkpoint } from '@permit/contracts';
import type { Ledger } from '@permit/ledger';

const TIMEOUT_MS = 10_000;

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
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(checkpoint),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      // The URL or the token may be a secret, and the error may quote them.
      throw new Error(`${url.origin} cannot be reached`);
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`${url.origin} answered ${response.status}`);
  };

export interface CourierOptions {
  /** A folder, or an http or https URL. */
  to: string;
  every_ms: number;
  /** Sent to a URL as a bearer token. */
  token?: string;
}

/** Delivers each tenant's newest checkpoint to a place that a restore of this deployment does not reach. */
export class Courier {
  readonly #ledger: Ledger;
  readonly #deliver: Deliver;
  readonly #every_ms: number;
  readonly #delivered = new Map<string, number>();
  readonly #stopping = new AbortController();
  #running?: Promise<void>;
  #warned = '';

  constructor(ledger: Ledger, { to, every_ms, token }: CourierOptions) {
    const url = to.includes('://') ? URL.parse(to) : undefined;
    if (url !== undefined && (!url || !/^https?:$/.test(url.protocol) || url.username)) {
      throw new Error('Checkpoints go to a folder, or to an http or https URL with no user name.');
    }
    this.#ledger = ledger;
    this.#deliver = url ? toUrl(url, token) : toFolder(to);
    this.#every_ms = every_ms;
  }

  /** What fails is tried again in the next round. A lasting failure is told once. */
  async runOnce(): Promise<void> {
    let failure = '';
    const keep = ({ message }: Error): undefined => {
      failure = message;
    };
    for (const [tenant, head] of (await this.#ledger.parts.store.heads().catch(keep)) ?? []) {
      if (this.#delivered.get(tenant) === head) continue;
      const checkpoint = await this.#ledger.local(tenant).checkpoint().catch(keep);
      if (checkpoint) await this.#deliver(checkpoint).then(() => this.#delivered.set(tenant, checkpoint.seq), keep);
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
