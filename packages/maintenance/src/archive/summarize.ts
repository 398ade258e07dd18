// Makes the store's summaries. They come from the archive's files, so that nothing is trimmed which those cannot give back.

import { hash } from 'node:crypto';
import { GENESIS, type Link, type Row, type Stretch } from '@permit/audit';
import { fold, Projection, type Proven, Summaries } from '@permit/engine';
import { HistoryFile } from '@permit/history';
import { type Archiving, assertNoLaterDrop, pathTo } from './segments.ts';

/** SQLite keeps a database of this name in a temporary file, which is gone however the process ends. */
const TEMPORARY = '';

/** Folds a stretch into one state, and gives the rows that it changed. */
type Take = (stretch: Stretch) => Promise<Row[]>;

async function withState<T>(work: (take: Take) => Promise<T>): Promise<T> {
  const projection = new Projection(new HistoryFile(TEMPORARY), 'archive');
  try {
    return await work(async ({ events, rows, head }) => {
      const changed: Row[] = [];
      const proven: Proven = { events, rows, texts: [], position: head };
      await fold(projection, [proven], (changes) => {
        for (const [table, some] of changes) for (const [key, row] of some) changed.push([table, key, row]);
      });
      await projection.keepUp(1);
      return changed;
    });
  } finally {
    await projection.file.close();
  }
}

/** Gives the last event of each segment from `start` up to the event `last`. */
async function summarizeSegments(run: Archiving, take: Take, start: Link, last: number): Promise<Link[]> {
  const { node, tenant, folder, signal, progress } = run;
  const heads: Link[] = [];
  for (let after = start; after.seq < last; after = heads.at(-1) as Link) {
    const { events, head } = await folder.segment(after, node.keyring.lookup);
    if (events[0]?.tenant !== tenant) throw new Error(`${folder.path} is the archive of another tenant.`);
    await new Summaries(node, tenant).put({ after, head, rows: await take({ events, head }) }, node.runtime.now());
    heads.push(head);
    signal?.throwIfAborted();
    progress?.(head.seq - start.seq, last - start.seq);
  }
  return heads;
}

/** Goes on from the summaries that end at `start`. Gives the last event of each new one. */
export function summarize(run: Archiving, start: Link, end: Link): Promise<Link[]> {
  return withState(async (take) => {
    for await (const summary of new Summaries(run.node, run.tenant).read(GENESIS, await pathTo(run, start))) {
      await take({ ...summary, events: [] });
      run.signal?.throwIfAborted();
    }
    await run.transact(({ view }) => assertNoLaterDrop(view, start));
    return summarizeSegments(run, take, start, end.seq);
  });
}

/** Makes every summary up to the event `last` again, from the archive alone. */
export async function summarizeAgain(run: Archiving, last: number): Promise<void> {
  const { node, tenant, folder } = run;
  const state = (): AsyncIterable<Stretch> | Stretch[] =>
    folder.first > 1 ? folder.readFile('state', folder.first, node.keyring.lookup) : [];
  // The signature comes last, and nothing that it does not cover may get a MAC.
  const digests: string[] = [];
  for await (const stretch of state()) digests.push(digestOf(stretch));

  await withState(async (take) => {
    let [after, head] = [GENESIS, GENESIS];
    let rows: Row[] = [];
    const flush = async (): Promise<void> => {
      if (head === after) return;
      await take({ events: [], rows, head });
      await new Summaries(node, tenant).put({ after, head, rows }, node.runtime.now());
      [after, rows] = [head, []];
    };
    for await (const stretch of state()) {
      if (digestOf(stretch) !== digests.shift()) throw new Error(`${folder.path} changed while it was read.`);
      if (stretch.head.seq > head.seq) await flush();
      head = stretch.head;
      rows = rows.concat(stretch.rows ?? []);
    }
    await flush();
    await summarizeSegments(run, take, head, last);
  });
}

const digestOf = (stretch: Stretch): string => hash('sha256', JSON.stringify(stretch));
