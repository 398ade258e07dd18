// Makes the store's summaries. They come from the archive's files, so that nothing is trimmed which those cannot give back.

import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { GENESIS, type Link, type Row, type Stretch } from '@permit/audit';
import type { Table, Tables } from '@permit/core';
import { fold, Projection, type Proven, Summaries } from '@permit/engine';
import { HistoryFile } from '@permit/history';
import { type Archiving, assertNoLaterDrop, pathTo } from './segments.ts';

/** SQLite keeps a database of this name in a temporary file, which is gone however the process ends. */
const TEMPORARY = '';
const FILTER_BYTES = 8 * 2 ** 20;

/** Folds a stretch into one state, and gives the rows that it changed. */
type Take = (stretch: Stretch) => Promise<Row[]>;

/** False for nearly every call that some events do not name, and never for one that they do. */
type MayName = (id: string) => boolean;

/** A state that lacks the old calls which the events to be folded do not name. */
class Narrowed extends Projection {
  mayName: MayName = () => true;

  override get<T extends Table>(table: T, key: string): Tables[T] | undefined {
    if (table === 'calls' && !this.mayName(key)) throw new Error(`An event reads call ${key}, and does not name it.`);
    return super.get(table, key);
  }
}

async function callsNamed({ node, folder, signal }: Archiving, start: Link, end: Link): Promise<MayName> {
  const bits = Buffer.alloc(FILTER_BYTES);
  const placeOf = (id: string): number => crc32(id) % (8 * FILTER_BYTES);
  for (let after = start; after.seq < end.seq; signal?.throwIfAborted()) {
    const { events, head } = await folder.segment(after, node.keyring.lookup);
    for (const { call, sent_as, key } of events as { call?: unknown; sent_as?: unknown; key?: unknown }[]) {
      for (const id of [call, sent_as, key]) {
        if (typeof id === 'string') (bits[placeOf(id) >> 3] as number) |= 1 << (placeOf(id) & 7);
      }
    }
    after = head;
  }
  return (id) => ((bits[placeOf(id) >> 3] as number) & (1 << (placeOf(id) & 7))) !== 0;
}

async function withState<T>(work: (take: Take) => Promise<T>, mayName?: MayName): Promise<T> {
  const projection = new Narrowed(new HistoryFile(TEMPORARY), 'archive');
  if (mayName) projection.mayName = mayName;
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
export async function summarize(run: Archiving, start: Link, end: Link): Promise<Link[]> {
  // Folding every old call again would make a daily run take as long as a rebuild.
  const mayName = start.seq > 0 ? await callsNamed(run, start, end) : undefined;
  const isNeeded = ([table, key]: Row): boolean => (table === 'calls' ? mayName?.(key) === true : table !== 'lost');
  return withState(async (take) => {
    for await (const { head, rows } of new Summaries(run.node, run.tenant).read(GENESIS, await pathTo(run, start))) {
      await take({ head, rows: rows.filter(isNeeded), events: [] });
      run.signal?.throwIfAborted();
    }
    await run.transact(({ view }) => assertNoLaterDrop(view, start));
    return summarizeSegments(run, take, start, end.seq);
  }, mayName);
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
