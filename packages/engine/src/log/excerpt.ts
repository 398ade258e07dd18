// A reader that shows old events must prove them too, or whoever can write the store could tell an auditor anything.

import { hashEvent, type Link } from '@permit/audit';
import { jsonOf, type LedgerEvent, Problem } from '@permit/contracts';
import type { NodeParts } from '../parts.ts';
import { MAX_UNSEALED } from './reader.ts';
import { isSealed } from './seal.ts';
import { Summaries } from './summaries.ts';

const FIRST_LOOK_EVENTS = 8;

/**
 * The events `from` to `last`, once the chain has led from them to a genuine seal. Archived ones are left out.
 * Precondition: this node has seen them proven, and none was set aside by a recovery.
 */
export async function readExcerpt(node: NodeParts, tenant: string, from: number, last: number): Promise<LedgerEvent[]> {
  const { store, keyring } = node;
  const events: LedgerEvent[] = [];
  const unproven = (): Problem =>
    new Problem('ledger_damaged', `The log was changed in the store, at event ${from} or later. Next: permit verify`);
  let link: Partial<Link> & { seq: number } = { seq: from - 1 };
  for (let more = FIRST_LOOK_EVENTS; more < MAX_UNSEALED; more *= 4) {
    for (const { seq, text, seal } of await store.read(tenant, link.seq + 1, Math.max(last - link.seq, 0) + more)) {
      const start = seq > link.seq + 1 ? (await new Summaries(node, tenant).start()).seq : 0;
      if (start >= seq) return start > last ? [] : readExcerpt(node, tenant, start, last);
      const event = jsonOf<LedgerEvent>(text);
      if (seq !== link.seq + 1 || event?.seq !== seq || event.prev !== (link.hash ?? event.prev)) throw unproven();
      if (seq <= last) events.push(event);
      const hash = hashEvent(text);
      if (seq >= last && isSealed(tenant, { seq, hash, seal }, keyring)) return events;
      link = { seq, hash };
    }
  }
  throw unproven();
}
