import { canonical, hashEvent, type Link } from '@permit/audit';
import {
  type EventBody,
  FORMAT_VERSION,
  type LedgerEvent,
  LIMITS,
  Problem,
  RULES_VERSION,
  timeOf,
} from '@permit/contracts';
import { Draft, evolve, type View } from '@permit/core';
import type { Secrets } from '../keys/secrets.ts';

export type VaultText = [id: string, text: string];

/** One command's view of the state and its own additions to the log. They are kept whole or not at all. */
export class Transaction {
  readonly view: Draft;
  readonly now_ms: number;
  readonly secrets: Secrets;
  readonly texts: string[] = [];
  readonly vault: VaultText[] = [];
  /** The last event so far. */
  readonly head: Link;
  bytes = 0;
  readonly #batch: PendingBatch;

  constructor(batch: PendingBatch, secrets: Secrets) {
    this.secrets = secrets;
    this.#batch = batch;
    this.view = new Draft(batch.state);
    this.now_ms = batch.now_ms;
    this.head = { ...batch.head };
  }

  /** Adds an event, which `view` reflects at once. Gives its seq. */
  record(by: string, body: EventBody): number {
    const { tenant, at } = this.#batch;
    const { head } = this;
    const event: LedgerEvent = {
      v: FORMAT_VERSION,
      rules: RULES_VERSION,
      tenant,
      seq: head.seq + 1,
      prev: head.hash,
      at,
      by,
      ...body,
    };
    const text = canonical(event);
    this.bytes += Buffer.byteLength(text);
    if (this.bytes > LIMITS.append_bytes) {
      throw new Problem('too_large', `One request may record ${LIMITS.append_bytes / 1024} KiB at most. Split it.`);
    }
    evolve(this.view, event);
    this.texts.push(text);
    head.hash = hashEvent(text);
    return ++head.seq;
  }

  recordAll(by: string, bodies: EventBody[]): void {
    for (const body of bodies) this.record(by, body);
  }

  /** Clear text for the vault, which is durable there before the events are. */
  keep(texts: VaultText[]): void {
    for (const text of texts) this.vault.push(text);
  }
}

/** The transactions that will share one append. */
export class PendingBatch {
  readonly tenant: string;
  readonly state: Draft;
  readonly now_ms: number;
  readonly at: string;
  readonly texts: string[] = [];
  readonly vault: VaultText[] = [];
  head: Link;
  #bytes = 0;

  constructor(tenant: string, view: View, head: Link, now_ms: number) {
    this.tenant = tenant;
    this.state = new Draft(view);
    this.head = { seq: head.seq, hash: head.hash };
    this.now_ms = now_ms;
    this.at = timeOf(now_ms);
  }

  /** False if there is no room, and the transaction must run again in the next batch. */
  take(transaction: Transaction): boolean {
    if (this.#bytes + transaction.bytes > LIMITS.append_bytes) return false;
    this.#bytes += transaction.bytes;
    transaction.view.writeTo(this.state);
    for (const text of transaction.texts) this.texts.push(text);
    for (const text of transaction.vault) this.vault.push(text);
    this.head = transaction.head;
    return true;
  }
}
