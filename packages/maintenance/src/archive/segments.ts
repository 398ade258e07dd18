// Writes an archive's files from the store, which stays as it is.

import { canonical, GENESIS, hashEvent, type Link, StateLines, signCheckpoint } from '@permit/audit';
import type { View } from '@permit/core';
import {
  Archived,
  type Job,
  type NodeParts,
  readProven,
  readStored,
  Summaries,
  storedAt,
  type Transaction,
} from '@permit/engine';
import type { ArchiveFolder } from './folder.ts';

/** A segment is held in memory, and its events are trimmed in one transaction. */
const SEGMENT_CHARACTERS = 4_000_000;

/** One run's tenant and folder. */
export interface Archiving extends Job {
  node: NodeParts;
  tenant: string;
  folder: ArchiveFolder;
  /** The name that its events carry. */
  by: string;
  transact<T>(work: (tx: Transaction) => T): Promise<T>;
}

const closing = ({ node, tenant }: Archiving, head: Link, state?: string): string =>
  `${canonical(signCheckpoint({ tenant, ...head, state }, node.keyring.signer))}\n`;

/** The summaries from the first event up to this one. */
export async function pathTo({ node, tenant }: Archiving, head: Link): Promise<Link[]> {
  const path = await new Summaries(node, tenant).path(GENESIS, head);
  if (!path) throw new Error(`The store's summaries do not lead to event ${head.seq}. Next: permit verify`);
  return path;
}

export const droppedThrough = (view: View): number => view.get('archive', 'calls.dropped')?.through ?? 0;

/** Once calls are dropped through a later event, the summaries up to `head` lack some that were still in use then. */
export function assertNoLaterDrop(view: View, head: Link): void {
  if (droppedThrough(view) > head.seq) throw new Error('Another archive is dropping later events. Try again.');
}

/** Has the archive begin after the archived event `head`, with the state as of then. */
export async function writeState(run: Archiving, head: Link): Promise<void> {
  const { node, tenant, folder, signal } = run;
  const path = await pathTo(run, head);
  async function* texts(): AsyncGenerator<string> {
    const lines = new StateLines();
    for await (const summary of new Summaries(node, tenant).read(GENESIS, path)) {
      signal?.throwIfAborted();
      yield lines.write(summary);
    }
    await run.transact(({ view }) => assertNoLaterDrop(view, head));
    yield closing(run, head, lines.digest);
  }
  await folder.write(head.seq + 1, 'state', texts());
}

/** What a recovery has set aside is in no export, and may be all that is left of genuine events. */
async function* setAside({ node, tenant }: Archiving, after: number, before: number): AsyncGenerator<string> {
  for await (const page of readStored(node.store, tenant, after + 1)) {
    for (const stored of page) {
      if (stored.seq >= before) return;
      yield `${JSON.stringify(stored)}\n`;
    }
  }
}

/** Adds the events after `end`, up to the first that is stamped `before` or later. Gives the archive's new end. */
export async function writeSegments(run: Archiving, end: Link, before: string): Promise<Link> {
  const { node, tenant, folder, signal, progress } = run;
  const total = (await node.store.heads()).get(tenant) ?? 0;
  const from = end.seq === 0 ? end : { ...end, seal: (await storedAt(node.store, tenant, end.seq))?.seal };
  let [written, seq, characters] = [end, end.seq, 0];
  let lines: string[] = [];

  async function flush(): Promise<Link> {
    if (lines.length === 0) return written;
    const head = { seq, hash: hashEvent(lines.at(-1) as string) };
    if (!(await folder.write(written.seq + 1, 'events', [`${lines.join('\n')}\n`, closing(run, head)]))) {
      throw new Error(`Another archive is being written to ${folder.path}. Try again when it has finished.`);
    }
    [written, lines, characters] = [head, [], 0];
    return written;
  }

  for await (const { events, texts, rows } of readProven(node.store, tenant, from, node.keyring)) {
    if (rows) throw new Archived(seq + 1);
    for (const [index, event] of events.entries()) {
      if (event.at >= before || event.seq > total) return flush();
      if (event.seq > seq + 1) await folder.write(seq + 1, 'set-aside', setAside(run, seq, event.seq));
      const text = texts[index] as string;
      lines.push(text);
      seq = event.seq;
      characters += text.length;
      if (characters >= SEGMENT_CHARACTERS) await flush();
    }
    signal?.throwIfAborted();
    progress?.(seq - end.seq, total - end.seq);
  }
  return flush();
}
