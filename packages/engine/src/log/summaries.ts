// A summary stands in the store for a run of archived events: it has each row that they changed, as they left it.
// Summaries lie in a vault of their own, which no sweep or erasure visits.

import { gunzipSync, gzipSync } from 'node:zlib';
import { GENESIS, type Link, ROWS_VERSION, type Row } from '@permit/audit';
import { NewerRelease } from '@permit/core';
import type { Position } from '@permit/history';
import type { Store } from '@permit/store';
import type { Keyring } from '../keyring.ts';
import { openEntry, sealEntry } from './sealed-entry.ts';

const LIST_ENTRIES = 1000;

export interface Summary {
  /** The event before the first that it stands for, and the last. */
  after: Link;
  head: Link;
  rows: Row[];
}

type Header = Omit<Summary, 'rows'> & { v: number };

/** The reader was overtaken by an archive. The log is sound. */
export class Archived extends Error {
  override readonly name = 'Archived';

  constructor(seq: number) {
    super(`Event ${seq} was archived before it could be read. Try again.`);
  }
}

/** No tenant can have this name. */
export const summaryVault = (tenant: string): string => `_summaries.${tenant}`;
const summaryId = (seq: number): string => String(seq).padStart(12, '0');

/** The last event up to `seq` at which a summary ends, genuine or not. Otherwise 0. */
export async function summarizedUpTo(store: Store, tenant: string, seq: number): Promise<number> {
  for (let newest = 0; ; ) {
    const page = await store.vault.list(summaryVault(tenant), summaryId(newest), LIST_ENTRIES);
    const next = page.findLast(({ id }) => Number(id) <= seq);
    if (!next) return newest;
    newest = Number(next.id);
  }
}

export class Summaries {
  readonly #store: Store;
  readonly #keyring: Keyring;
  readonly #tenant: string;

  constructor({ store, keyring }: { store: Store; keyring: Keyring }, tenant: string) {
    this.#store = store;
    this.#keyring = keyring;
    this.#tenant = tenant;
  }

  get #key(): Buffer {
    return this.#keyring.derive(`summary\n${this.#tenant}`);
  }

  /** Resolves once the store has given it back intact. */
  async put({ after, head, rows }: Summary, at_ms: number): Promise<void> {
    const link = ({ seq, hash }: Link): Link => ({ seq, hash });
    const header: Header = { v: ROWS_VERSION, after: link(after), head: link(head) };
    const data = sealEntry(this.#key, header, gzipSync(JSON.stringify(rows)));
    await this.#store.vault.put(summaryVault(this.#tenant), [{ id: summaryId(head.seq), at_ms, data }]);
    if (!(await this.#get(head.seq))) throw new Error(`The store did not keep the summary up to event ${head.seq}.`);
  }

  /** Nothing if it is missing, damaged or forged. */
  async #get(seq: number): Promise<(Header & { packed: Buffer }) | undefined> {
    const [entry] = await this.#store.vault.get(summaryVault(this.#tenant), [summaryId(seq)]);
    const opened = openEntry<Header>(this.#key, entry?.data);
    if (!opened) return undefined;
    const { header, packed } = opened;
    if (header.v > ROWS_VERSION) throw new NewerRelease(seq);
    return header.head.seq === seq ? { ...header, packed } : undefined;
  }

  /** The last archived event, which the store keeps as its first. The start of the log, if no summary says otherwise. */
  async start(): Promise<Position> {
    const [first] = await this.#store.read(this.#tenant, 1, 1);
    if (!first || first.seq === 1) return GENESIS;
    const { head } =
      (await this.#get(first.seq)) ??
      (await this.#get(await summarizedUpTo(this.#store, this.#tenant, first.seq))) ??
      {};
    return head ? { ...head, seal: head.seq === first.seq ? first.seal : undefined } : GENESIS;
  }

  /** The last event of each summary from `after` up to `head`, oldest first. Nothing unless they lead from one to the other. */
  async path(after: Link, head: Link): Promise<Link[] | undefined> {
    const heads: Link[] = [];
    let link = head;
    while (link.seq > after.seq) {
      const found = await this.#get(link.seq);
      if (found?.head.hash !== link.hash) return undefined;
      heads.push(link);
      link = found.after;
    }
    return link.hash === after.hash ? heads.reverse() : undefined;
  }

  /** The summaries of a path that begins at `after`. */
  async *read(after: Link, path: Link[]): AsyncGenerator<Summary> {
    for (const [index, head] of path.entries()) {
      const found = await this.#get(head.seq);
      if (found?.after.hash !== (path[index - 1] ?? after).hash) throw new Archived(head.seq);
      yield { after: found.after, head, rows: JSON.parse(gunzipSync(found.packed).toString()) as Row[] };
    }
  }
}
