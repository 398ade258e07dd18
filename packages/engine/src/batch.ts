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
import { ProjectionError } from '@permit/history';
import type { Secrets, VaultText } from '@permit/policy';

/** What all the transactions of one batch share. */
interface Setting {
  tenant: string;
  state: Draft;
  secrets: Secrets;
  now_ms: number;
  at: string;
}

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
  readonly #setting: Setting;

  constructor(setting: Setting, { seq, hash }: Link) {
    this.#setting = setting;
    this.secrets = setting.secrets;
    this.view = setting.state;
    this.now_ms = setting.now_ms;
    this.head = { seq, hash };
  }

  /** Adds an event, which `view` reflects at once. Gives its seq. */
  record(by: string, body: EventBody): number {
    const { tenant, at } = this.#setting;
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

/**
 * It may run several times, so it changes nothing but its transaction. What it throws discards its events. A problem that
 * it returns is raised after they are recorded.
 */
export type Work<T> = (transaction: Transaction) => T | Problem;

export interface Command {
  work: Work<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** One tenant's commands, decided in order for one append. Until it is answered, it can be dropped and decided again. */
export class Batch {
  readonly state: Draft;
  readonly now_ms: number;
  readonly texts: string[] = [];
  readonly vault: VaultText[] = [];
  /** The last event so far. */
  head: Link;
  readonly #setting: Setting;
  readonly #answers: { settle(value: unknown): void; value: unknown }[] = [];
  #bytes = 0;

  constructor(tenant: string, secrets: Secrets, view: View, head: Link, now_ms: number) {
    this.state = new Draft(view);
    this.now_ms = now_ms;
    this.head = head;
    this.#setting = { tenant, state: this.state, secrets, now_ms, at: timeOf(now_ms) };
  }

  /** How many commands it has taken. */
  get size(): number {
    return this.#answers.length;
  }

  /** Adds events that answer no command. */
  record(by: string, bodies: EventBody[]): void {
    const transaction = new Transaction(this.#setting, this.head);
    transaction.recordAll(by, bodies);
    this.#add(transaction);
  }

  #add({ bytes, texts, vault, head }: Transaction): void {
    this.#bytes += bytes;
    for (const text of texts) this.texts.push(text);
    for (const text of vault) this.vault.push(text);
    this.head = head;
  }

  /** False if the command's events do not fit, and it must wait for the next batch. Throws `ProjectionError`. */
  take({ work, resolve, reject }: Command): boolean {
    const transaction = new Transaction(this.#setting, this.head);
    this.state.mark();
    try {
      const value = work(transaction);
      if (this.#bytes + transaction.bytes > LIMITS.append_bytes) {
        this.state.rollBack();
        return false;
      }
      this.#add(transaction);
      this.#answers.push({ settle: value instanceof Problem ? reject : resolve, value });
    } catch (error) {
      if (error instanceof ProjectionError) throw error;
      this.state.rollBack();
      this.#answers.push({ settle: reject, value: error });
    }
    return true;
  }

  /** Precondition: the batch is durable. */
  answer(): void {
    for (const { settle, value } of this.#answers) settle(value);
  }
}
