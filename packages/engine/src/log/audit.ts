// The slow path: reads a whole log, and holds it against this machine's watermark.

import { hash } from 'node:crypto';
import { Damage, GENESIS } from '@permit/audit';
import { jsonOf } from '@permit/contracts';
import { NewerRelease, type Tables } from '@permit/core';
import type { Position } from '@permit/history';
import { watermarkFile } from '../folder.ts';
import type { Keyring } from '../keyring.ts';
import type { NodeParts } from '../parts.ts';
import { appendSurely } from './append.ts';
import { Diverged, isInLog, type Proven, readProven, storedAt, Unproven } from './reader.ts';
import { isNewerSeal, isSealed } from './seal.ts';
import { stopNotice } from './stop-notice.ts';
import { Watermark } from './watermark.ts';

/** The log may be whole, and this node unable to tell. It is never taken for damage. */
export class WrongKeyring extends Error {
  override readonly name = 'WrongKeyring';
}

/** Throws if the cause of `damage` is, or may be, a key or a kind of seal that this node lacks. */
export function ruleOutKeyring(damage: Damage, tenant: string, keyring: Keyring, seen?: Position): void {
  if (!(damage instanceof Unproven)) return;
  const { key, voucher } = jsonOf<{ key?: unknown; voucher?: unknown }>(damage.seal) ?? {};
  if (typeof key !== 'string' || keyring.lookup(key) || keyring.findSealKey(key)) return;
  if (voucher === keyring.voucherFor(key)) {
    if (isNewerSeal(damage.seal)) throw new NewerRelease(damage.seq);
    throw new WrongKeyring(
      `The signing key was rotated, and this node's keyring lacks the new one. Give it the newest keyring.`,
    );
  }
  if (damage.proven.seq === 0 && !(seen && isSealed(tenant, seen, keyring))) {
    throw new WrongKeyring(
      `The log of tenant ${tenant} was not signed with this node's keyring. Set PERMIT_KEYRING to the one that wrote it.`,
    );
  }
}

export const unfinishedRecovery = (recoveries: { seq: number }[] = []): Damage =>
  new Damage(recoveries.at(-1)?.seq ?? 0, 'began a recovery that has not finished');

const headOf = async ({ store }: NodeParts, tenant: string): Promise<number> => (await store.heads()).get(tenant) ?? 0;

/** Changes when the log grows or shrinks, or the events around `seq` are put right. */
export async function fingerprintOf(node: NodeParts, tenant: string, seq: number, head?: number): Promise<string> {
  const last = head ?? (await headOf(node, tenant));
  const stored = await Promise.all([seq, seq + 1, last || 1].map((at) => storedAt(node.store, tenant, at)));
  return hash('sha256', JSON.stringify([last, stored]), 'hex').slice(0, 32);
}

/** Follows one reading of a log from its start, and then says what this machine makes of it. */
export class LogAudit {
  /** The last event that is proven. */
  position: Position = GENESIS;
  damage?: Damage;
  /** What this machine once saw, if the log no longer leads to it. */
  lost?: Position;
  readonly recoveries: { id: string; seq: number; after: number; lost?: string }[] = [];
  readonly #node: NodeParts;
  readonly #tenant: string;
  /** Where the log ended before it was read. A recovery that lands meanwhile must still count as a change. */
  #head = 0;
  #isRecovering = false;

  constructor(node: NodeParts, tenant: string) {
    this.#node = node;
    this.#tenant = tenant;
  }

  /** The proven events that are not yet read. It ends at the first damage, and keeps that. */
  async *read(store = this.#node.store): AsyncGenerator<Proven> {
    this.damage = undefined;
    this.#head = await headOf(this.#node, this.#tenant);
    try {
      for await (const proven of readProven(store, this.#tenant, this.position, this.#node.keyring)) {
        const meta = proven.rows?.find(([table]) => table === 'meta')?.[2] as Tables['meta'] | undefined;
        if (meta?.recoveries) this.recoveries.splice(0, Infinity, ...meta.recoveries);
        for (const event of proven.events) {
          if (event.type === 'ledger.resumed') this.#isRecovering = false;
          if (event.type !== 'ledger.recovered') continue;
          this.#isRecovering = true;
          this.recoveries.push({ id: event.id, seq: event.seq, after: event.after, lost: event.lost?.hash });
        }
        this.position = proven.position;
        yield proven;
        await this.#node.runtime.sleep(0);
      }
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      this.damage = error;
    }
  }

  async readToEnd(progress?: (seq: number) => void): Promise<this> {
    for await (const { position } of this.read()) progress?.(position.seq);
    return this;
  }

  /** Whether the proven history leads through this event. */
  async holds(link: Position): Promise<boolean> {
    if (this.damage && link.seq > this.position.seq) return false;
    if (this.recoveries.some(({ after, seq }) => link.seq > after && link.seq < seq)) return false;
    return isInLog(this.#node, this.#tenant, link);
  }

  /** Stops the tenant in every process on this data folder. */
  async remember(watermark: Watermark, { seq, what }: Damage): Promise<void> {
    watermark.setFinding({ seq, what, fingerprint: await fingerprintOf(this.#node, this.#tenant, seq, this.#head) });
  }

  /**
   * Throws the damage, if there is any, and has the watermark remember it. Otherwise the watermark lets go of any
   * other branch. Unless it is `recovering`, it first tells the other nodes of a rollback. Precondition: the log was read
   * to its end.
   */
  async conclude(watermark: Watermark, recovering = false): Promise<void> {
    const [node, tenant] = [this.#node, this.#tenant];
    // Another process moves the watermark first and notes a recovery second, so they are read in the other order.
    const [known, wasRestored] = [watermark.recoveries(), watermark.awaitsRecovery()];
    const seen = watermark.refresh().position;
    if (this.damage) ruleOutKeyring(this.damage, tenant, node.keyring, seen);
    const isGenuine = seen !== undefined && isSealed(tenant, seen, node.keyring);
    // An archived event cannot be compared, but the last recovery that this machine saw must still be there.
    const isSameBranch = known.length === 0 || this.recoveries.some(({ id }) => id === known.at(-1));
    const isHeld = isGenuine && isSameBranch && (await this.holds(seen));
    // A recovery that is new to this machine has already ended whatever the events that it saw could have.
    const newest = this.recoveries.at(-1);
    const isExcused = newest !== undefined && !known.includes(newest.id);
    if (isGenuine && !isHeld && !isExcused) {
      // An empty log allows nothing, and must stay empty for a restore.
      if (!this.damage && !recovering && this.position.seq > 0) return this.#stopOthers(watermark, seen);
      this.lost = seen;
      this.damage ??= new Diverged(Math.min(seen.seq, this.position.seq + 1));
    }
    if (wasRestored && !isExcused) {
      this.damage ??= new Damage(
        this.position.seq + 1,
        'and later ones may be lost: the log was restored from a backup',
      );
    }
    if (!isHeld && !this.lost) watermark.moveTo(undefined);
    watermark.note(this.recoveries.map(({ id }) => ['recovery', id]));
    if (this.damage) {
      await this.remember(watermark, this.damage);
      throw this.damage;
    }
    if (watermark.finding) watermark.setFinding(undefined);
  }

  /** Appends a stop notice, and concludes again from what the log then holds. */
  async #stopOthers(watermark: Watermark, lost: Position): Promise<void> {
    const [node, tenant] = [this.#node, this.#tenant];
    const recoveries = this.recoveries.length;
    await node.store.withLease(tenant, async () => {
      // Another node may have gone on meanwhile, or even stopped or recovered the tenant.
      if ((await this.readToEnd()).damage || this.recoveries.length > recoveries) return;
      await appendSurely(node, { tenant, after: this.position, batch: stopNotice(lost, node.runtime.randomId()) });
    });
    await this.readToEnd();
    return this.conclude(watermark);
  }

  /** Throws during a recovery. Until it ends, the old projection must stay: it may alone know the ids that were lost. */
  assertResumed(): void {
    if (this.#isRecovering) throw unfinishedRecovery(this.recoveries);
  }

  /** As `conclude`, but gives the damage. Precondition: the log was read to its end. */
  async findDamage(recovering = false): Promise<Damage | undefined> {
    const { folder } = this.#node;
    if (folder === undefined) return this.damage;
    const watermark = new Watermark(watermarkFile(folder, this.#tenant));
    try {
      await this.conclude(watermark, recovering);
      return undefined;
    } catch (error) {
      if (error instanceof Damage) return error;
      throw error;
    } finally {
      watermark.close();
    }
  }
}
