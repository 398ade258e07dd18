import type { Permit } from '@permit/client';
import {
  type CallView,
  CardFilter,
  type CardView,
  everyItem,
  type LedgerEvent,
  LIMITS,
  type Page,
  parse,
  Time,
} from '@permit/contracts';
import type { Past } from '@permit/ledger';
import type { Action, Globals, Invocation } from '../command.ts';
import { listAsCsv } from '../csv.ts';
import { describeEvent, shortTime, showBudget, showScope, someOf } from '../describe.ts';
import { withHistory } from '../history.ts';
import { withPermit } from '../open.ts';
import { countOf, momentOf, optionOf } from '../options.ts';
import { type Output, table } from '../output.ts';

interface FilterOptions {
  since?: string;
  until?: string;
  limit?: string;
}

/** The options that the API takes as a filter, and how many items are wanted in all. The ledger checks them. */
function filterOf(options: Globals & FilterOptions): { filter: object; most: number } {
  const { data: _data, store: _store, url: _url, tenant: _tenant, json: _json, since, until, limit, ...rest } = options;
  const most = countOf('--limit', limit) ?? Infinity;
  const period = { since: momentOf(since), until: momentOf(until) };
  return { filter: { ...rest, ...period, limit: Math.min(most, LIMITS.list) }, most };
}

interface Listing<Item> {
  header: string[];
  row(item: Item): (string | number | undefined)[];
  none: string;
}

async function* firstOf<Item>(most: number, page: (after?: number) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let count = 0;
  for await (const item of everyItem(page)) {
    yield item;
    if (++count === most) return;
  }
}

/** A table is printed a page at a time, so that a long one needs little memory. */
async function list<Item>(
  out: Output,
  items: AsyncIterable<Item>,
  { header, row, none }: Listing<Item>,
): Promise<void> {
  const rows: ReturnType<typeof row>[] = [];
  let isEmpty = true;
  for await (const item of items) {
    isEmpty = false;
    if (out.json) out.result(item, []);
    else if (rows.push(row(item)) === LIMITS.list) out.say(...table(header, rows.splice(0)));
    await out.drained();
  }
  if (rows.length > 0) out.say(...table(header, rows));
  if (isEmpty) out.say(none);
}

const CARDS: Listing<CardView> = {
  header: ['CARD', 'SUBJECT', 'STATE', 'TOOLS', 'USED', 'EXPIRES', 'SCOPE'],
  row: (card) => [
    card.id,
    card.subject,
    card.state,
    `${card.decision === 'deny' ? 'not ' : ''}${someOf(card.tools)}`,
    showBudget(card),
    shortTime(card.expires_at),
    card.decision === 'deny' ? 'everywhere' : showScope(card.scope),
  ],
  none: 'No cards.',
};

/** The ledger's list says which cards fit the filter, and a fold of its log says how each stood at that time. */
async function cardsAt(
  invocation: Invocation,
  time: string,
  { state = 'live', ...filter }: CardFilter,
  most: number,
): Promise<void> {
  const at = optionOf('--at', Time, time);
  parse(CardFilter, { ...filter, state });
  const { seqAt, withPast } = await import('@permit/ledger');
  const none = `No cards were ${state} at ${at}.`;
  const show = (permit: Permit, { frozen, cardThen }: Past): Promise<void> => {
    if (frozen) invocation.out.note(`warning: the ledger was frozen at ${at}, so no card allowed anything.`);
    const items = firstOf<CardView>(most, async (after) => {
      const page = await permit.cards({ ...filter, limit: LIMITS.list, after });
      const then = page.items.flatMap((card) => cardThen(card) ?? []);
      return { ...page, items: then.filter((card) => card.state === state) };
    });
    return list(invocation.out, items, { ...CARDS, none });
  };
  const seq = await withHistory(invocation, 'Reading', {}, (history) => seqAt(history, at));
  await withHistory(invocation, 'Reading', {}, (history) =>
    withPast(history, seq, at, (past) => withPermit(invocation, (permit) => show(permit, past), 'empty')),
  );
}

export const cards: Action<FilterOptions & { at?: string }> = (invocation) => {
  const { at, ...options } = invocation.options;
  const { filter, most } = filterOf(options);
  if (at !== undefined) return cardsAt(invocation, momentOf(at) as string, filter, most);
  const show = (permit: Permit): Promise<void> => {
    const items = firstOf(most, (after) => permit.cards({ ...filter, after }));
    return list(invocation.out, items, CARDS);
  };
  return withPermit(invocation, show, 'empty');
};

const CALLS: Listing<CallView> = {
  header: ['TIME', 'CALL', 'SUBJECT', 'TOOL', 'STATE', 'REASON', 'TARGETS'],
  row: (call) => [
    shortTime(call.at),
    call.id,
    call.subject,
    call.tool,
    `${call.state}${call.flagged ? ' (flagged)' : ''}`,
    call.reason,
    someOf(call.targets),
  ],
  none: 'No calls.',
};

export const calls: Action<FilterOptions & { newest?: boolean; csv?: boolean }> = (invocation) => {
  const { newest, csv, ...options } = invocation.options;
  if (csv && options.json) throw new Error('Give either --csv or --json.');
  const { filter, most } = filterOf(options);
  const show = (permit: Permit): Promise<void> => {
    const items = firstOf(most, (after) => permit.calls({ ...filter, order: newest ? 'newest' : 'oldest', after }));
    return csv ? listAsCsv(invocation.out, items) : list(invocation.out, items, CALLS);
  };
  return withPermit(invocation, show, 'empty');
};

function lineOf(event: LedgerEvent): string {
  const { seq, at, type, by } = event;
  return `${String(seq).padStart(6)}  ${shortTime(at)}  ${type.padEnd(17)}  ${describeEvent(event)}  [${by}]`;
}

export const log: Action<FilterOptions & { follow?: boolean; after?: string }> = (invocation) => {
  const { out } = invocation;
  const { follow, after: start = '0', ...options } = invocation.options;
  const { filter, most } = filterOf(options);
  const show = async (permit: Permit): Promise<void> => {
    let after = Number(start);
    for (let count = 0; ; ) {
      const { items, next } = await permit.events({ ...filter, after, wait: follow ? '30s' : undefined });
      for (const event of items) {
        out.result(event, lineOf(event));
        if (++count === most) return;
      }
      await out.drained();
      if (next === null && !follow) return;
      after = next ?? items.at(-1)?.seq ?? after;
    }
  };
  // One who follows may be waiting for the first event.
  return withPermit(invocation, show, follow ? 'create' : 'empty');
};
