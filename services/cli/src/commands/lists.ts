import {
  type CallFilter,
  type CardFilter,
  Duration,
  durationMs,
  type EventFilter,
  everyItem,
  LIMITS,
  type Page,
  timeOf,
} from '@permit/contracts';
import { type Action, type Globals, withPermit } from '../command.ts';
import { describeEvent, shortTime, showBudget, someOf } from '../describe.ts';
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

/** A table is printed a page at a time, so that a long one needs little memory. */
async function list<Item>(
  out: Output,
  most: number,
  read: (after?: number) => Promise<Page<Item>>,
  { header, row, none }: Listing<Item>,
): Promise<void> {
  const rows: ReturnType<typeof row>[] = [];
  let count = 0;
  for await (const item of everyItem(read)) {
    if (out.json) out.result(item, []);
    else if (rows.push(row(item)) === LIMITS.list) out.say(...table(header, rows.splice(0)));
    await out.drained();
    if (++count === most) break;
  }
  if (rows.length > 0) out.say(...table(header, rows));
  if (count === 0) out.say(none);
}

export const cards: Action<FilterOptions> = (invocation) =>
  withPermit(invocation, (permit) => {
    const { filter, most } = filterOf(invocation.options);
    return list(invocation.out, most, (after) => permit.cards({ ...(filter as CardFilter), after }), {
      header: ['CARD', 'SUBJECT', 'STATE', 'TOOLS', 'USED', 'EXPIRES'],
      row: (card) => [
        card.id,
        card.subject,
        card.state,
        `${card.decision === 'deny' ? 'not ' : ''}${someOf(card.tools)}`,
        showBudget(card),
        shortTime(card.expires_at),
      ],
      none: 'No cards.',
    });
  });

export const calls: Action<FilterOptions & { newest?: boolean }> = (invocation) =>
  withPermit(invocation, (permit) => {
    const { newest, ...options } = invocation.options;
    const { filter, most } = filterOf(options);
    return list(
      invocation.out,
      most,
      (after) => permit.calls({ ...(filter as CallFilter), order: newest ? 'newest' : 'oldest', after }),
      {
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
      },
    );
  });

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
