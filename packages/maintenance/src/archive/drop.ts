// The end of retention: old segments are deleted, and of their settled calls only the ids are kept.
// The log says which calls go, so every node lets go of them at the same event. Only then do they leave the summaries.

import { GENESIS, type Link, type Row } from '@permit/audit';
import { PERIODS } from '@permit/contracts';
import { type CallRow, Draft, findCall, logTime, setRows, type View } from '@permit/core';
import { eraseSnapshot, Summaries } from '@permit/engine';
import { type Archiving, assertNoLaterDrop, droppedThrough, pathTo, writeState } from './segments.ts';

const OPEN = ['review', 'approved', 'started', 'unknown'];
const CALLS_PER_BATCH = 1000;
/** A fold bounds its memory by counting events, so one event must not change many rows. */
const CALLS_PER_EVENT = 20;

/** Whether it is settled, and no event after `head` is about it. The archive then replays from `head` without it. */
function isOver({ state, seq, started_seq = 0, related, evidence }: CallRow, head: Link): boolean {
  const last = Math.max(seq, started_seq, related?.at(-1) ?? 0, evidence?.at(-1)?.seq ?? 0);
  return !OPEN.includes(state) && last <= head.seq;
}

/** A second id, or a call that another holds back. Sent again, either is decided by that other call's row. */
const leadsOn = ({ same_as, verdict }: CallRow): boolean =>
  same_as !== undefined || verdict.reason === 'outcome_pending';

const callsIn = (rows: Row[]): CallRow[] =>
  rows.flatMap(([table, , row]) => (table === 'calls' && row ? (row as CallRow) : []));

/** Drops those of these calls that `mayGo` as they are now. Gives the ids of all that are gone, by an earlier run too. */
async function drop(
  run: Archiving,
  head: Link,
  calls: CallRow[],
  mayGo: (call: CallRow, view: View) => boolean,
): Promise<Set<string>> {
  const gone = new Set<string>();
  for (let start = 0; start < calls.length; start += CALLS_PER_BATCH) {
    run.signal?.throwIfAborted();
    const ids = await run.transact((tx) => {
      assertNoLaterDrop(tx.view, head);
      const [going, went]: [string[], string[]] = [[], []];
      for (const { id, seq } of calls.slice(start, start + CALLS_PER_BATCH)) {
        const call = tx.view.get('calls', id);
        // A dropped id that is sent again has a new row, for its refusal.
        if (call?.seq !== seq) went.push(id);
        else if (mayGo(call, tx.view)) going.push(id);
      }
      for (let at = 0; at < going.length; at += CALLS_PER_EVENT)
        tx.record(run.by, { type: 'calls.dropped', calls: going.slice(at, at + CALLS_PER_EVENT), through: head.seq });
      return [...going, ...went];
    });
    for (const id of ids) gone.add(id);
  }
  return gone;
}

async function dropCalls(run: Archiving, head: Link): Promise<void> {
  const summaries = new Summaries(run.node, run.tenant);
  const path = await pathTo(run, head);
  /** Calls that a row which stays leads to. */
  const needed = new Set<string | undefined>();
  const atHead = new Draft();

  // First the rows that lead to other calls. None may outlast the call that it leads to, even for a moment.
  for await (const { rows } of summaries.read(GENESIS, path)) {
    const leading = callsIn(rows).filter(leadsOn);
    await drop(run, head, leading, (call, view) => {
      const named = findCall(view, call.id) as CallRow;
      return leadsOn(call) && isOver(named, head) && isOver(call, head);
    });
    await run.transact(({ view }) => {
      for (const { id, verdict } of leading) {
        const call = view.get('calls', id);
        const stays = call !== undefined && (call.same_as !== undefined || !isOver(call, head));
        if (stays) needed.add(call.same_as).add(verdict.blocked_by);
      }
    });
    setRows(
      atHead,
      rows.filter(([table]) => table === 'reviews' || table === 'clock'),
    );
  }

  // Rules 1 read a rejected call for as long as its rejection stood.
  const isStillRead = ({ id, facts, review }: CallRow): boolean =>
    needed.has(id) ||
    (atHead.get('reviews', facts.digest)?.call === id &&
      (logTime(atHead) ?? 0) < Date.parse(review?.at ?? '') + PERIODS.review_ms);
  const mayGo = (call: CallRow): boolean => call.same_as === undefined && isOver(call, head) && !isStillRead(call);
  for await (const summary of summaries.read(GENESIS, path)) {
    const gone = await drop(run, head, callsIn(summary.rows), mayGo);
    // The summary keeps the id too, in case a recovery sets the events above aside.
    const rows = summary.rows.map(
      ([table, id, row]): Row => (table === 'calls' && gone.has(id) ? ['lost', id, true] : [table, id, row]),
    );
    if (gone.size > 0) await summaries.put({ ...summary, rows }, run.node.runtime.now());
    run.progress?.(summary.head.seq, head.seq);
  }
}

/**
 * Has the archive begin after the segments that are trimmed, and whose events are all stamped before this time. It also
 * finishes a drop that was killed.
 */
export async function beginLater(run: Archiving, trimmed: Link, before = ''): Promise<void> {
  const { node, tenant, folder } = run;
  const begun = await run.transact(({ view }) => droppedThrough(view));
  if (before === '' && begun < folder.first) return;
  let head: Link | undefined;
  for (const first of folder.segments) {
    const segment = await folder.segment(head ?? first, node.keyring.lookup);
    const isDue = segment.head.seq <= begun || segment.events.every(({ at }) => at < before);
    if (segment.head.seq > trimmed.seq || !isDue) break;
    head = segment.head;
    run.signal?.throwIfAborted();
  }
  if (!head) return;
  await dropCalls(run, head);
  await eraseSnapshot(node, tenant);
  await writeState(run, head);
}
