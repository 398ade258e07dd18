import { type Link, serializeEvent } from '@permit/audit';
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
import type { Secrets, VaultText } from '@permit/policy';

/** One command's additions to the log, which are kept whole or not at all. One at a time works on a batch's state. */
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
    this.view = batch.state;
    this.view.mark();
    this.now_ms = batch.now_ms;
    this.head = { ...batch.head };
  }

  /** Adds an event, which `view` reflects at once. Gives its seq. */
  record(by: string, body: EventBody): number {
    const { tenant, at } = this.#batch;
    const { head } = this;
    const stamp = { v: FORMAT_VERSION, rules: RULES_VERSION, tenant, seq: head.seq + 1, prev: head.hash, at, by };
    const event: LedgerEvent = Object.assign(stamp, body);
    const { text, hash, bytes } = serializeEvent(event);
    this.bytes += bytes;
    if (this.bytes > LIMITS.append_bytes) {
      throw new Problem('too_large', `One request may record ${LIMITS.append_bytes / 1024} KiB at most. Split it.`);
    }
    evolve(this.view, event);
    this.texts.push(text);
    head.hash = hash;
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
    if (this.#bytes + transaction.bytes > LIMITS.append_bytes) {
      this.state.rollBack();
      return false;
    }
    this.#bytes += transaction.bytes;
    for (const text of transaction.texts) this.texts.push(text);
    for (const text of transaction.vault) this.vault.push(text);
    this.head = transaction.head;
    return true;
  }
}
