import { BrokenLink, Chain, Damage, GENESIS, hashEvent, type Link, type Row } from '@permit/audit';
import type { LedgerEvent, LedgerRecovered } from '@permit/contracts';
import { NewerRelease } from '@permit/core';
import type { Position } from '@permit/history';
import type { Store, StoredEvent } from '@permit/store';
import type { Keyring } from '../keyring.ts';
import { isNewerSeal, isSealed } from './seal.ts';
import { lostIn, ROLLED_BACK } from './stop-notice.ts';
import { Archived, Summaries } from './summaries.ts';

const NO_SUMMARY = 'is missing. If it was archived, its summary is lost or damaged: run permit archive with its folder';
const PAGE_EVENTS = 1000;
/** Far more than any batch that a node writes. */
export const MAX_UNSEALED = 20_000;

/** The log no longer holds an event that was in it. */
export class Diverged extends Damage {
  constructor(seq: number) {
    super(seq, ROLLED_BACK);
  }
}

export const isAt = ({ seq, hash }: Link, stored?: StoredEvent): boolean =>
  stored?.seq === seq && hashEvent(stored.text) === hash;

/** One event, if the store has it. */
export async function storedAt(store: Store, tenant: string, seq: number): Promise<StoredEvent | undefined> {
  const [stored] = await store.read(tenant, seq, 1);
  return stored?.seq === seq ? stored : undefined;
}

/** Whether the log leads through this event. One that was archived cannot be compared, and is taken to be there. */
export async function isInLog(node: { store: Store; keyring: Keyring }, tenant: string, link: Link): Promise<boolean> {
  if (link.seq > 0 && isAt(link, await storedAt(node.store, tenant, link.seq))) return true;
  const start = await new Summaries(node, tenant).start();
  return link.seq < start.seq || link.hash === start.hash;
}

export interface Proven {
  events: LedgerEvent[];
  /** The same events, as stored. */
  texts: string[];
  position: Position;
  /** In place of archived events, the rows that they changed. All such stretches come first. */
  rows?: Row[];
}

/** The rest of a stream, unchecked. */
export async function* readStored(store: Store, tenant: string, from: number): AsyncGenerator<StoredEvent[]> {
  for (let next = from; ; ) {
    const page = await store.read(tenant, next, PAGE_EVENTS);
    yield page;
    if (page.length < PAGE_EVENTS) return;
    next = (page.at(-1) as StoredEvent).seq + 1;
  }
}

/** The genuine `ledger.recovered` events after `seq`, wherever they lie. Each is the last of its batch. */
async function* recoveriesAfter(
  store: Store,
  tenant: string,
  after: number,
  keyring: Keyring,
): AsyncGenerator<[LedgerEvent & LedgerRecovered, Proven]> {
  for await (const page of readStored(store, tenant, after + 1)) {
    for (const { seq, text, seal } of page) {
      if (seal === undefined || !text.includes('"type":"ledger.recovered"')) continue;
      const position = { seq, hash: hashEvent(text), seal };
      const event = isSealed(tenant, position, keyring) ? (JSON.parse(text) as LedgerEvent) : undefined;
      if (event?.type === 'ledger.recovered') yield [event, { events: [event], texts: [text], position }];
    }
  }
}

/** Damage that a reading from `proven` ran into. */
export class Unproven extends Damage {
  readonly proven: Position;
  /** The newest seal after `proven`. It may name a key that this node lacks. */
  readonly seal?: string;

  constructor({ seq, what }: Damage, proven: Position, seal?: string) {
    super(seq, what);
    this.proven = proven;
    this.seal = seal;
  }
}

/** As `readProven`, but it ends at the first damage, and returns that. A summary may have `anchored` the event `from`. */
async function* readUnbroken(
  store: Store,
  tenant: string,
  from: Position,
  keyring: Keyring,
  anchored: boolean,
): AsyncGenerator<Proven, Unproven | Diverged | undefined> {
  const chain = new Chain(tenant, from);
  const events: LedgerEvent[] = [];
  const texts: string[] = [];
  const followsSummary = anchored && from.seq > 0;
  let proven = from;
  let damage: Damage | undefined;
  let unproven: Position[] = [];

  for await (const page of readStored(store, tenant, from.seq + (anchored ? 1 : 0))) {
    if (!anchored && !(isAt(from, page[0]) && page[0]?.seal === from.seal)) return new Diverged(from.seq);
    const seals: Position[] = [];
    for (const { seq, text, seal } of anchored ? page : page.slice(1)) {
      try {
        if (text === '') throw new Damage(chain.seq + 1, 'is missing');
        if (lostIn(text)) throw new Damage(chain.seq + 1, ROLLED_BACK);
        const event = chain.next(text);
        if (event.seq !== seq) throw new Damage(Math.min(seq, event.seq), 'is missing or out of place');
        events.push(event);
      } catch (error) {
        damage = error as Damage;
        if (!(error instanceof BrokenLink)) break;
        const next = await storedAt(store, tenant, seq + 1);
        damage = error.blame(next?.text, (link) => isSealed(tenant, { ...link, seal }, keyring));
        break;
      }
      texts.push(text);
      if (seal !== undefined) seals.push({ seq, hash: chain.hash, seal });
    }
    anchored = true;
    // The chain carries the last seal back to every event before it.
    const last = seals.findLastIndex((seal) => isSealed(tenant, seal, keyring));
    unproven = last === -1 ? unproven.concat(seals) : seals.slice(last + 1);
    if (last !== -1) {
      proven = seals[last] as Position;
      if ((chain.firstNewer ?? Infinity) <= proven.seq) throw new NewerRelease(chain.firstNewer as number);
      if (isNewerSeal(proven.seal)) throw new NewerRelease(proven.seq);
      const count = events.findLastIndex(({ seq }) => seq === proven.seq) + 1;
      yield { events: events.splice(0, count), texts: texts.splice(0, count), position: proven };
    }
    if (damage || events.length >= MAX_UNSEALED) break;
  }
  // A `ledger.archived` follows the last summary, so a log that ends with one was cut.
  if (followsSummary && chain.seq === from.seq) damage ??= new Damage(from.seq + 1, 'is missing');
  if (!damage && events.length === 0) return undefined;
  const [first] = unproven;
  if (!damage || damage.seq <= proven.seq || (first && first.seq < damage.seq)) {
    damage = new Damage(proven.seq + 1, 'is not covered by a genuine checkpoint: its batch was forged or altered');
  }
  return new Unproven(damage, proven, unproven.at(-1)?.seal);
}

/**
 * The events after `from`, a page at a time. It gives only those that a genuine seal covers, and passes over
 * what a recovery has set aside. Where the next events are archived, it gives their summaries or throws `Archived`.
 */
export async function* readProven(
  store: Store,
  tenant: string,
  from: Position,
  keyring: Keyring,
): AsyncGenerator<Proven> {
  const summaries = new Summaries({ store, keyring }, tenant);
  let start: Position = GENESIS;
  for (let position = from; ; ) {
    const isAtStart = position.seq === start.seq && position.hash === start.hash;
    const damage = yield* readUnbroken(store, tenant, position, keyring, isAtStart);
    if (!damage) return;

    const reached = damage instanceof Unproven ? damage.proven : position;
    const hasGivenEvents = reached !== from && reached !== start;
    start = await summaries.start();
    const path = start.seq > reached.seq && !hasGivenEvents && (await summaries.path(reached, start));
    if (path) {
      for await (const { rows, head } of summaries.read(reached, path))
        yield { events: [], texts: [], rows, position: head };
      position = start;
      continue;
    }
    if (start.seq > reached.seq && reached.seq > 0) throw new Archived(reached.seq + 1);
    if (!(damage instanceof Unproven)) {
      if (position.hash === start.hash) continue;
      throw damage;
    }
    const [first] = await store.read(tenant, 1, 1);
    const isHeadless = first !== undefined && first.seq > reached.seq + 1;

    let bridge: Proven | undefined;
    let isSetAside = false;
    for await (const [event, proven] of recoveriesAfter(store, tenant, reached.seq, keyring)) {
      isSetAside ||= event.after < from.seq;
      if (event.prev !== reached.hash) continue;
      bridge = proven;
      break;
    }
    if (!bridge && isSetAside) throw new Diverged(from.seq);
    if (!bridge) throw isHeadless ? new Unproven(new Damage(reached.seq + 1, NO_SUMMARY), reached) : damage;
    yield bridge;
    position = bridge.position;
  }
}
