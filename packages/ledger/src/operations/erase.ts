import {
  ERASABLE,
  type EraseRequest,
  type Erasure,
  type Facts,
  isTarget,
  type LedgerEvent,
  under,
} from '@permit/contracts';
import { type CallRow, findCall, showTarget } from '@permit/core';
import { payloadId } from '@permit/engine';
import { parseEmail } from '@permit/policy';
import { type Context, notFound } from '../context.ts';
import { addressFinder } from '../erasure/address.ts';
import { digestsIn } from '../views/digests.ts';
import { filterOf } from '../views/filter.ts';
import { scanCalls } from '../views/paging.ts';
import { eventsOf } from './read-story.ts';

const ERASE_IDS = 1000;

type Erased = Pick<Erasure, 'erased' | 'calls' | 'remains'>;

const count = (number: number, one: string, many = `${one}s`): string => `${number} ${number === 1 ? one : many}`;

/** A command's words are in the vault only because a card has them, and they stay with that card. */
function textsOf(event: LedgerEvent): string[] {
  if (event.type !== 'call.decided') {
    return digestsIn(['note' in event && event.note, 'receipt' in event && event.receipt].join(' '));
  }
  return textsOfFacts(event.facts);
}

function textsOfFacts(facts: Facts): string[] {
  const addresses = facts.items.filter(({ kind }) => kind === 'email').map(({ rest }) => rest as string);
  return [payloadId(facts.digest), ...addresses];
}

/** The payloads, addresses, notes and receipts of these calls, in each of their attempts, and the requests of their tasks. */
async function eraseCalls(context: Context, pages: AsyncIterable<CallRow[]> | CallRow[][]): Promise<Erased> {
  const done: Erased = { erased: 0, calls: 0, remains: [] };
  const ids = new Set<string>();
  const flush = async (): Promise<void> => {
    done.erased += await context.tenant.vault.erase([...ids]);
    ids.clear();
  };
  for await (const calls of pages) {
    done.calls += calls.length;
    const requests = await context.transact(({ view }) =>
      calls.flatMap(({ facts: { task } }) => (task === undefined ? [] : (view.get('tasks', task)?.task.request ?? []))),
    );
    for (const id of requests) ids.add(id);
    for (const call of calls) {
      // The row speaks for the events that are archived.
      const notes = digestsIn(JSON.stringify([call.evidence, call.review]));
      for (const id of [...textsOfFacts(call.facts), ...notes]) ids.add(id);
      for await (const event of eventsOf(context, call)) for (const id of textsOf(event)) ids.add(id);
      if (ids.size >= ERASE_IDS) await flush();
    }
  }
  await flush();
  return done;
}

async function eraseAddress(context: Context, address: string): Promise<Erased> {
  const digest = context.tenant.secrets.digest('email', address);
  const holds = addressFinder(address);
  let [erased, calls, inClear] = [0, 0, 0];
  const namesIt = ({ id, by, facts: { subject, task, items } }: CallRow): boolean =>
    holds([id, by, subject, task, ...items.filter(isTarget).map(showTarget)].join(' '));
  const sentToIt = ({ facts }: CallRow): boolean => facts.items.some(({ rest }) => rest === digest);
  for await (const page of scanCalls(context, {})) {
    const rows = page.filter((call) => sentToIt(call) || namesIt(call));
    calls += rows.length;
    inClear += rows.filter(namesIt).length;
    erased += await context.tenant.vault.erase(
      rows.flatMap(({ review, facts }) => (review ? payloadId(facts.digest) : [])),
    );
  }
  erased += await context.tenant.vault.eraseHolding(holds);
  const remains = [
    `Its domain and a keyed digest of it, in ${count(calls - inClear, 'call')} and in any card that lists it. Whoever holds the keyring can test a guess against that digest.`,
    `The address itself, wherever it was used as a subject, an identifier or a name${inClear > 0 ? `, as in ${count(inClear, 'call')}` : '. No call uses it so'}.`,
  ];
  return { erased, calls, remains };
}

const OF_CALLS =
  'Who called which tool and when; paths, hosts, identifiers, amounts and the domains of addresses; each decision, approval and outcome; and keyed digests of what was erased.';
const OF_BACKUPS = 'Whatever a backup holds that was made before now.';

/** The event comes first, so that nothing is erased unrecorded. If the erasure then fails, it can be asked for again. */
export async function erase(context: Context, request: EraseRequest): Promise<Erasure> {
  const { seq, work } = await context.transactIfKnown((tx, { actor }) => {
    const kind = ERASABLE.find((one) => request[one] !== undefined) as (typeof ERASABLE)[number];
    const given = request[kind] as string;
    const record = (what: { call: string } | { target: string }): number =>
      tx.record(actor, { type: 'vault.erased', kind, ...what });
    // A digest of its own kind, which nothing else in the log equals: the event does not say whose calls are meant.
    const recordTarget = (text: string): number => record({ target: tx.secrets.digest('erasure', text) });

    if (kind === 'call') {
      const call = findCall(tx.view, given);
      if (!call) throw notFound('call', given);
      return { seq: record({ call: call.id }), work: () => eraseCalls(context, [[call]]) };
    }
    if (kind === 'address') {
      const { address } = under([kind], () => parseEmail(given));
      return { seq: recordTarget(address), work: () => eraseAddress(context, address) };
    }
    const pages = scanCalls(context, filterOf({ resource: given }, tx.secrets));
    return { seq: recordTarget(given), work: () => eraseCalls(context, pages) };
  });
  const { erased, calls, remains } = await work();
  await context.ledger.parts.store.vault.scrub?.();
  const message = `Erased ${count(erased, 'entry', 'entries')} from the vault, concerning ${count(calls, 'call')}. Event ${seq} records that.`;
  return { seq, erased, calls, remains: [...remains, OF_CALLS, OF_BACKUPS], message };
}
