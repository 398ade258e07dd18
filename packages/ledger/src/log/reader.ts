import { BrokenLink, Chain, checkpointOf, Damage, hashEvent, isSigned, type KeyLookup, type Link } from '@permit/audit';
import type { Checkpoint, LedgerEvent, LedgerRecovered } from '@permit/contracts';
import type { Store, StoredEvent } from '@permit/store';

const PAGE_EVENTS = 1000;
/** Far more than any batch that a node writes. */
export const MOST_UNSEALED = 20_000;

/** The end of a batch, or the start of the log. */
export interface Position extends Link {
  seal?: string;
}

/** The log no longer holds an event that was in it. */
export class Diverged extends Damage {
  constructor(seq: number) {
    super(seq, 'was in the log, and is now missing or different: the log was restored or cut');
  }
}

export const checkpointAt = (tenant: string, { seq, hash, seal }: Position): Checkpoint | undefined =>
  seal === undefined ? undefined : checkpointOf(seal, { tenant, seq, hash });

export function isProven(tenant: string, position: Position, keys: KeyLookup): boolean {
  const checkpoint = checkpointAt(tenant, position);
  return checkpoint !== undefined && isSigned(checkpoint, keys);
}

export const isAt = ({ seq, hash }: Link, stored?: StoredEvent): boolean =>
  stored?.seq === seq && hashEvent(stored.text) === hash;

/** One event, if the store has it. */
export async function storedAt(store: Store, tenant: string, seq: number): Promise<StoredEvent | undefined> {
  const [stored] = await store.read(tenant, seq, 1);
  return stored?.seq === seq ? stored : undefined;
}

export interface Proven {
  events: LedgerEvent[];
  /** The same events, as stored. */
  texts: string[];
  position: Position;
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
  keys: KeyLookup,
): AsyncGenerator<[LedgerEvent & LedgerRecovered, Proven]> {
  for await (const page of readStored(store, tenant, after + 1)) {
    for (const { seq, text, seal } of page) {
      if (seal === undefined || !text.includes('"type":"ledger.recovered"')) continue;
      const position = { seq, hash: hashEvent(text), seal };
      const event = isProven(tenant, position, keys) ? (JSON.parse(text) as LedgerEvent) : undefined;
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

/** As `readProven`, but it ends at the first damage, and returns that. */
async function* readUnbroken(
  store: Store,
  tenant: string,
  from: Position,
  keys: KeyLookup,
): AsyncGenerator<Proven, Unproven | undefined> {
  const chain = new Chain(tenant, from);
  const events: LedgerEvent[] = [];
  const texts: string[] = [];
  let proven = from;
  let anchored = from.seq === 0;
  let damage: Damage | undefined;
  let unproven: Position[] = [];

  for await (const page of readStored(store, tenant, Math.max(from.seq, 1))) {
    if (!anchored && !(isAt(from, page[0]) && page[0]?.seal === from.seal)) throw new Diverged(from.seq);
    const seals: Position[] = [];
    for (const { seq, text, seal } of anchored ? page : page.slice(1)) {
      try {
        if (text === '') throw new Damage(chain.seq + 1, 'is missing');
        const event = chain.next(text);
        if (event.seq !== seq) throw new Damage(Math.min(seq, event.seq), 'is missing or out of place');
        events.push(event);
      } catch (error) {
        damage = error as Damage;
        if (!(error instanceof BrokenLink)) break;
        const next = await storedAt(store, tenant, seq + 1);
        damage = error.blame(next?.text, (link) => isProven(tenant, { ...link, seal }, keys));
        break;
      }
      texts.push(text);
      if (seal !== undefined) seals.push({ seq, hash: chain.hash, seal });
    }
    anchored = true;
    // The chain carries the last signature back to every event before it.
    const last = seals.findLastIndex((seal) => isProven(tenant, seal, keys));
    unproven = last === -1 ? unproven.concat(seals) : seals.slice(last + 1);
    if (last !== -1) {
      proven = seals[last] as Position;
      const count = events.findLastIndex(({ seq }) => seq === proven.seq) + 1;
      yield { events: events.splice(0, count), texts: texts.splice(0, count), position: proven };
    }
    if (damage || events.length >= MOST_UNSEALED) break;
  }
  if (!damage && events.length === 0) return undefined;
  const [first] = unproven;
  if (!damage || damage.seq <= proven.seq || (first && first.seq < damage.seq)) {
    damage = new Damage(proven.seq + 1, 'is not covered by a genuine checkpoint: its batch was forged or altered');
  }
  return new Unproven(damage, proven, unproven.at(-1)?.seal);
}

/**
 * The events after `from`, a page at a time. It gives only those that a genuine checkpoint covers, and passes over
 * what a recovery has set aside.
 */
export async function* readProven(
  store: Store,
  tenant: string,
  from: Position,
  keys: KeyLookup,
): AsyncGenerator<Proven> {
  for (let position = from; ; ) {
    const damage = yield* readUnbroken(store, tenant, position, keys);
    if (!damage) return;
    let bridge: Proven | undefined;
    let isSetAside = false;
    for await (const [event, proven] of recoveriesAfter(store, tenant, damage.proven.seq, keys)) {
      isSetAside ||= event.after < from.seq;
      if (event.prev !== damage.proven.hash) continue;
      bridge = proven;
      break;
    }
    if (!bridge) throw isSetAside ? new Diverged(from.seq) : damage;
    yield bridge;
    position = bridge.position;
  }
}
