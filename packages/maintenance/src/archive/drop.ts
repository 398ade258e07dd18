// The end of retention: old segments are deleted, and their calls' targets leave the summaries.

import { GENESIS, type Link, type Row } from '@permit/audit';
import type { CallRow } from '@permit/core';
import { eraseSnapshot, Summaries } from '@permit/engine';
import { type Archiving, pathTo, writeState } from './segments.ts';

const OPEN = ['review', 'approved', 'started', 'unknown'];

/** What is left of a settled call. It still refuses its id, and late evidence is still charged to its card. */
export function withoutTargets(call: CallRow): CallRow {
  const items = call.facts.items.filter(({ kind }) => kind === 'quantity');
  return { ...call, facts: { ...call.facts, items, trace: undefined } };
}

/** A call that is open at `head` keeps its targets, since they are what it holds back. */
async function removeTargets(run: Archiving, head: Link): Promise<void> {
  const summaries = new Summaries(run.node, run.tenant);
  const path = await pathTo(run, head);
  const open = new Set<string>();
  for await (const { rows } of summaries.read(GENESIS, path)) {
    for (const [table, id, row] of rows) {
      if (table === 'calls') OPEN.includes((row as CallRow).state) ? open.add(id) : open.delete(id);
    }
  }
  for await (const summary of summaries.read(GENESIS, path)) {
    const rows = summary.rows.map(
      ([table, id, row]): Row => [table, id, table === 'calls' && !open.has(id) ? withoutTargets(row as CallRow) : row],
    );
    if (JSON.stringify(rows) !== JSON.stringify(summary.rows))
      await summaries.put({ ...summary, rows }, run.node.runtime.now());
    run.signal?.throwIfAborted();
  }
}

/** Has the archive begin after the segments that are trimmed, and whose events are all stamped before this time. */
export async function beginLater(run: Archiving, before: string, trimmed: Link): Promise<void> {
  let head: Link | undefined;
  for (const first of run.folder.segments) {
    const segment = await run.folder.segment(head ?? first, run.node.keyring.lookup);
    if (segment.head.seq > trimmed.seq || segment.events.some(({ at }) => at >= before)) break;
    head = segment.head;
  }
  if (!head) return;
  await removeTargets(run, head);
  await eraseSnapshot(run.node, run.tenant);
  await writeState(run, head);
}
