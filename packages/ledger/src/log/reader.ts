import { Chain, checkpointOf, Damage, hashEvent, isSigned, type KeyLookup, type Link } from '@permit/audit';
import type { Checkpoint, LedgerEvent } from '@permit/contracts';
import type { Store } from '@permit/store';

const PAGE_EVENTS = 1000;
/** Far more than any batch that a node writes. */
const MOST_UNSEALED = 20_000;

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

export interface Proven {
  events: LedgerEvent[];
  position: Position;
}

/** The events after `from`, a page at a time. It gives only those that a genuine checkpoint covers. */
export async function* readProven(
  store: Store,
  tenant: string,
  from: Position,
  keys: KeyLookup,
): AsyncGenerator<Proven> {
  let page = await store.read(tenant, Math.max(from.seq, 1), PAGE_EVENTS);
  let atEnd = page.length < PAGE_EVENTS;
  if (from.seq > 0) {
    const [anchor, ...rest] = page;
    if (anchor?.seq !== from.seq || anchor.seal !== from.seal || hashEvent(anchor.text) !== from.hash) {
      throw new Diverged(from.seq);
    }
    page = rest;
  }

  const chain = new Chain(tenant, from);
  const unproven: LedgerEvent[] = [];
  let proven = from.seq;
  while (page.length > 0 && unproven.length < MOST_UNSEALED) {
    const seals: Position[] = [];
    for (const { seq, text, seal } of page) {
      if (seq !== chain.seq + 1) throw new Damage(chain.seq + 1, 'is missing');
      unproven.push(chain.next(text));
      if (seal !== undefined) seals.push({ seq, hash: chain.hash, seal });
    }
    // The chain carries the last signature back to every event before it.
    const position = seals.findLast((seal) => isProven(tenant, seal, keys));
    if (position) {
      yield { events: unproven.splice(0, position.seq - proven), position };
      proven = position.seq;
    }
    if (position !== seals.at(-1) || (atEnd && unproven.length === 0)) break;
    page = await store.read(tenant, chain.seq + 1, PAGE_EVENTS);
    atEnd = page.length < PAGE_EVENTS;
  }
  if (unproven.length > 0) throw new Damage(proven + 1, "is not signed by any key of this node's keyring");
}
