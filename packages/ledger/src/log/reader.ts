import { BrokenLink, Chain, checkpointOf, Damage, hashEvent, isSigned, type KeyLookup, type Link } from '@permit/audit';
import type { Checkpoint, LedgerEvent } from '@permit/contracts';
import type { Store, StoredEvent } from '@permit/store';

const PAGE_EVENTS = 1000;
/** Far more than any batch that a node writes. */
const MOST_UNSEALED = 20_000;

/** The end of a batch, or the start of the log. */
export interface Position extends Link {
  seal?: string;
}

/** The log no longer holds an event that was in it. */
export class Diverged extends Damage {
  readonly known: Position;

  /** `first` is the first event known to be gone, if that is an earlier one. */
  constructor(known: Position, first = known.seq) {
    super(first, 'was in the log, and is now missing or different: the log was restored or cut');
    this.known = known;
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

/** A genuine `ledger.recovered` event that goes on from `proven`. It is always a batch of its own. */
async function findBridge(store: Store, tenant: string, proven: Link, keys: KeyLookup): Promise<Proven | undefined> {
  for await (const page of readStored(store, tenant, proven.seq + 1)) {
    for (const { seq, text, seal } of page) {
      if (seal === undefined || !text.includes('"type":"ledger.recovered"')) continue;
      const position = { seq, hash: hashEvent(text), seal };
      if (!isProven(tenant, position, keys)) continue;
      const event = JSON.parse(text) as LedgerEvent;
      if (event.type === 'ledger.recovered' && event.prev === proven.hash) {
        return { events: [event], texts: [text], position };
      }
    }
  }
  return undefined;
}

/** Damage that a reading from `proven` ran into. */
export class Unproven extends Damage {
  readonly proven: Position;
  /** The newest seal after `proven`. It may name a key that this node lacks. */
  readonly seal?: string;

  constructor({ seq, message }: Damage, proven: Position, seal?: string) {
    super(seq, '');
    this.message = message;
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
    if (!anchored && !(isAt(from, page[0]) && page[0]?.seal === from.seal)) throw new Diverged(from);
    const seals: Position[] = [];
    for (const { seq, text, seal } of anchored ? page : page.slice(1)) {
      try {
        const event = chain.next(text);
        if (event.seq !== seq) throw new Damage(Math.min(seq, event.seq), 'is missing or out of place');
        events.push(event);
      } catch (error) {
        damage = error as Damage;
        if (!(error instanceof BrokenLink)) break;
        const [next] = await store.read(tenant, seq + 1, 1);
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
    const bridge = await findBridge(store, tenant, damage.proven, keys);
    if (!bridge) throw damage;
    yield bridge;
    position = bridge.position;
  }
}
