import { type CallDecided, type CallStory, type LedgerEvent, LIMITS, type Stamp, sameAction } from '@permit/contracts';
import { type CallRow, type CardRow, chainOf, Draft, findCall, MAX_RELATED, must, type View } from '@permit/core';
import { readExcerpt } from '@permit/engine';
import { type Context, notFound } from '../context.ts';
import { actionOf, callView, revealCalls, revealTargets } from '../views/call.ts';
import { cardView, revealCards } from '../views/card.ts';
import { gateVerdicts } from '../views/gates.ts';
import { archivedIn, gapsIn } from '../views/tenant.ts';

const READ_EVENTS = 1000;

/** Enough for an erasure, which shows nothing, and may have to visit every call. */
const readUnproven: typeof readExcerpt = async ({ store }, tenant, from, last) =>
  (await store.read(tenant, from, last - from + 1))
    .filter(({ seq }) => seq <= last)
    .map(({ text }) => JSON.parse(text));

/** Every event about a call that is not archived, in order. Its row points to them, unless they are very many. */
export async function* eventsOf(context: Context, row: CallRow, read = readUnproven): AsyncGenerator<LedgerEvent> {
  const { ledger } = context;
  const { tenant } = context.credential;
  const lists = [row.related ?? [], (row.evidence ?? []).map(({ seq }) => seq)];
  const archived = archivedIn(context.tenant.replica.projection ?? new Draft());
  const seqs = [...new Set([row.seq, ...lists.flat()])]
    .filter((seq) => seq > archived)
    .sort((one, other) => one - other);
  if (lists.every(({ length }) => length < MAX_RELATED)) {
    for (const seq of seqs) yield* await read(ledger.parts, tenant, seq, seq);
    return;
  }
  const gaps = await context.tenant.transact(({ view }) => gapsIn(view));
  const last = seqs.at(-1) ?? 0;
  for (let from = Math.max(row.seq, archived + 1); from <= last; ) {
    const gap = gaps.find(({ seq }) => seq > from);
    const to = Math.min(from + READ_EVENTS - 1, last, gap?.after ?? last);
    const events = await read(ledger.parts, tenant, from, to);
    yield* events.filter((event) => 'call' in event && event.call === row.id);
    from = gap && to === gap.after ? gap.seq : to + 1;
    await ledger.runtime.sleep(0);
  }
}

function cardsBehind(view: View, { card, refused_by }: CallRow['verdict']): CardRow[] {
  const chain = card === undefined ? [] : chainOf(view, must(view, 'cards', card));
  const isOther = refused_by !== undefined && !chain.some((row) => row.card.id === refused_by);
  return isOther ? [...chain, must(view, 'cards', refused_by)] : chain;
}

function attemptOf(event: CallDecided & Stamp, row: CallRow): CallStory['attempts'][number] {
  const { seq, at, by, decision, reason, sent_as, repeat = false, facts } = event;
  const action = sameAction(facts.digest, row.facts.digest) ? undefined : actionOf(facts);
  return { seq, at, by, decision, reason, sent_as, repeat, action };
}

export async function story(context: Context, id: string): Promise<CallStory> {
  const { row, call } = await context.transact(({ view, now_ms }) => {
    const found = findCall(view, id);
    if (!found) throw notFound('call', id);
    return { row: found, call: callView(view, found, now_ms) };
  });
  const events: LedgerEvent[] = [];
  let truncated = false;
  let bytes = 0;
  let deciding = { type: 'call.decided' as const, call: row.id, facts: row.facts, ...row.verdict };
  for await (const event of eventsOf(context, row, readExcerpt)) {
    if (event.type === 'call.decided' && !event.repeat) deciding = event;
    truncated ||= events.length === LIMITS.list || bytes > LIMITS.result_bytes;
    if (truncated) continue;
    events.push(event);
    bytes += JSON.stringify(event).length;
  }
  const cards = await context.transact(({ view, now_ms }) =>
    // A freeze or a closed task refuses a call before any card is tried. It was put to a person under one.
    cardsBehind(view, { ...deciding, card: deciding.card ?? row.verdict.card }).map((card) =>
      cardView(view, card, now_ms),
    ),
  );
  await revealCalls(context.tenant.vault, [call], () => false);
  await revealCards(context.tenant.vault, cards);
  const attempts = events.flatMap((event) => (event.type === 'call.decided' ? attemptOf(event, row) : []));
  await revealTargets(
    context.tenant.vault,
    attempts.flatMap(({ action }) => action ?? []),
  );
  return { ...call, gates: gateVerdicts(deciding, call), cards, attempts, events, truncated };
}
