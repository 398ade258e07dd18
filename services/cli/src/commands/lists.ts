import {
  type CallView,
  CardFilter,
  type CardView,
  Duration,
  durationMs,
  type EventFilter,
  everyItem,
  LIMITS,
  parse,
  Time,
  timeOf,
  under,
} from '@permit/contracts';
import type { Past } from '@permit/ledger';
import { type Action, type Globals, type Invocation, withPermit } from '../command.ts';
import { csvLine } from '../csv.ts';
import { describeEvent, shortTime, showBudget, showQuantities, showScope, someOf } from '../describe.ts';
import { type Output, table } from '../output.ts';

export interface FilterOptions {
  since?: string;
  until?: string;
  limit?: string;
}

/** A duration means that long ago, and a bare date its start in UTC. */
export function timeOption(text: string | undefined): string | undefined {
  if (text !== undefined && /^\d{4}-\d\d-\d\d$/.test(text)) return `${text}T00:00:00Z`;
  return Duration.safeParse(text).success ? timeOf(Date.now() - durationMs(text as string)) : text;
}

/** The options that the API takes as a filter, and how many items are wanted in all. The ledger checks them. */
export function filterOf(options: Globals & FilterOptions): { filter: object; most: number } {
  const { data: _data, store: _store, url: _url, tenant: _tenant, json: _json, since, until, limit, ...rest } = options;
  if (limit !== undefined && !/^[1-9]\d*$/.test(limit)) throw new Error('--limit must be a whole number above zero.');
  const most = limit === undefined ? Infinity : Number(limit);
  return {
    filter: { ...rest, since: timeOption(since), until: timeOption(until), limit: Math.min(most, LIMITS.list) },
    most,
  };
}

interface Listing<Item> {
  header: string[];
  row(item: Item): (string | number | undefined)[];
  none: string;
}

async function* firstOf<Item>(most: number, items: AsyncIterable<Item>): AsyncGenerator<Item> {
  let count = 0;
  for await (const item of items) {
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
    showScope(card.scope),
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
  const at = under(['--at'], () => parse(Time, time));
  parse(CardFilter, { ...filter, state });
  const [{ withPast }, { withHistory }, { withProgress }] = await Promise.all([
    import('@permit/ledger'),
    import('../history.ts'),
    import('../progress.ts'),
  ]);
  const show = ({ frozen, cardThen }: Past): Promise<void> =>
    withPermit(invocation, (permit) => {
      async function* then(): AsyncGenerator<CardView> {
        for await (const card of everyItem((after) => permit.cards({ ...filter, limit: LIMITS.list, after }))) {
          const past = cardThen(card);
          if (past?.state === state) yield past;
        }
      }
      if (frozen) invocation.out.note(`warning: the ledger was frozen at ${at}, so no card allowed anything.`);
      return list(invocation.out, firstOf(most, then()), { ...CARDS, none: `No cards were ${state} at ${at}.` });
    });
  await withProgress('Reading', (report) =>
    withHistory(invocation, { report }, (history) => withPast(history, at, show)),
  );
}

export const cards: Action<FilterOptions & { at?: string }> = (invocation) => {
  const { at, ...options } = invocation.options;
  const { filter, most } = filterOf(options);
  if (at !== undefined) return cardsAt(invocation, timeOption(at) as string, filter, most);
  return withPermit(invocation, (permit) =>
    list(
      invocation.out,
      firstOf(
        most,
        everyItem((after) => permit.cards({ ...filter, after })),
      ),
      CARDS,
    ),
  );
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

/** The evidence that gave the call its present state. */
const settling = ({ evidence, state }: CallView): CallView['evidence'][number] | undefined =>
  evidence.find(({ status, flag }) => status === state && flag !== 'never_allowed');

const CSV_COLUMNS: Record<string, (call: CallView) => string | number | undefined> = {
  time: ({ at }) => at,
  call: ({ id }) => id,
  subject: ({ subject }) => subject,
  sent_by: ({ by }) => by,
  task: ({ task }) => task,
  tool: ({ tool }) => tool,
  effect: ({ effect }) => effect,
  targets: ({ targets }) => targets.join(' | '),
  decision: ({ decision }) => decision,
  reason: ({ reason }) => reason,
  state: ({ state }) => state,
  card: ({ card }) => card,
  observed: ({ observed = false }) => String(observed),
  review: ({ review }) => review?.verdict,
  reviewed_by: ({ review }) => review?.by,
  review_note: ({ review }) => review?.note,
  evidence: (call) => settling(call)?.source,
  receipt: ({ evidence }) => evidence.find(({ receipt, flag }) => receipt && !flag)?.receipt,
  charged: ({ charged }) => showQuantities(charged),
  flagged: ({ flagged }) => String(flagged),
  seq: ({ seq }) => seq,
};

/** The header waits for the ledger's first answer, so that a refused filter leaves no file that looks like a result. */
async function listAsCsv(out: Output, calls: AsyncIterable<CallView>): Promise<void> {
  const header = [csvLine(Object.keys(CSV_COLUMNS))];
  for await (const call of calls) {
    out.say(...header.splice(0), csvLine(Object.values(CSV_COLUMNS).map((column) => column(call))));
    await out.drained();
  }
  out.say(...header);
}

export const calls: Action<FilterOptions & { newest?: boolean; csv?: boolean }> = (invocation) => {
  const { newest, csv, ...options } = invocation.options;
  if (csv && options.json) throw new Error('Give either --csv or --json.');
  const { filter, most } = filterOf(options);
  return withPermit(invocation, (permit) => {
    const items = firstOf(
      most,
      everyItem((after) => permit.calls({ ...filter, order: newest ? 'newest' : 'oldest', after })),
    );
    return csv ? listAsCsv(invocation.out, items) : list(invocation.out, items, CALLS);
  });
};

export const log: Action<FilterOptions & { follow?: boolean; after?: string }> = (invocation) =>
  withPermit(invocation, async (permit) => {
    const {
      out,
      options: { follow, after: start = '0', ...options },
    } = invocation;
    const { filter, most } = filterOf(options);
    let after = Number(start);
    for (let count = 0; ; ) {
      const { items, next } = await permit.events({
        ...(filter as EventFilter),
        after,
        wait: follow ? '30s' : undefined,
      });
      for (const event of items) {
        out.result(
          event,
          `${String(event.seq).padStart(6)}  ${shortTime(event.at)}  ${event.type.padEnd(17)}  ${describeEvent(event)}  [${event.by}]`,
        );
        if (++count === most) return;
      }
      await out.drained();
      if (next === null && !follow) return;
      after = next ?? items.at(-1)?.seq ?? after;
    }
  });
