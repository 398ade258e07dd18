// The order is what makes a kill safe: the files, then the summaries from those files, then the event, then the trim.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { GENESIS, type Link } from '@permit/audit';
import { timeOf } from '@permit/contracts';
import type { View } from '@permit/core';
import { type Engine, isInLog, type Job, LogAudit, Summaries, type Transaction, writeSnapshot } from '@permit/engine';
import { doubtAboutClock } from './clock.ts';
import { beginLater } from './drop.ts';
import { ArchiveFolder } from './folder.ts';
import { type Archiving, writeSegments, writeState } from './segments.ts';
import { summarize, summarizeAgain } from './summarize.ts';

/** A shorter log is folded as quickly as a snapshot is read. */
const SNAPSHOT_EVENTS = 5000;

export interface ArchiveOptions extends Job {
  /** The name that its events carry. */
  by: string;
  /** Events that are stamped before this time are moved. Without it, a run only finishes or repairs earlier ones. */
  before_ms?: number;
  /** Segments whose events are all stamped before this time are deleted. */
  drop_before_ms?: number;
  /** That time was worked out from the clock, so nothing is deleted if the clock has jumped. */
  drops_by_age?: boolean;
}

export interface ArchiveReport {
  tenant: string;
  folder: string;
  /** How many events this run took out of the store. */
  archived: number;
  /** The last event that is archived, or 0. */
  through: number;
  /** The last event that this run dropped from the archive. */
  dropped_through?: number;
  /** The store's summaries were damaged, and were made again. */
  repaired: boolean;
}

const isSetAside = (view: View, link: Link): boolean =>
  view.get('meta', 'tenant')?.recoveries?.some(({ after, seq }) => link.seq > after && link.seq < seq) ?? false;

const otherHistory = ({ path }: ArchiveFolder): Error =>
  new Error(`${path} has events that are not in this log, which is another one or was recovered. Use a new folder.`);

/** Makes lost summaries again, and tells whether there were any. */
async function repair(run: Archiving): Promise<boolean> {
  const { node, tenant, folder } = run;
  const summaries = new Summaries(node, tenant);
  const [first] = await node.store.read(tenant, 1, 1);
  if (!first || first.seq === 1 || first.text === '' || folder.isEmpty) return false;
  const start = await summaries.start();
  if (start.seq === first.seq && (await summaries.path(GENESIS, start))) return false;
  // The first events may instead have been deleted, and set aside by a recovery.
  if (!(await new LogAudit(node, tenant).readToEnd()).damage) return false;
  await summarizeAgain(run, first.seq);
  const damage = await (await new LogAudit(node, tenant).readToEnd()).findDamage();
  if (damage) throw damage;
  return true;
}

/** The last event in the folder, once it is known that the folder goes on to what the store has. */
async function endOf(run: Archiving, start: Link): Promise<Link> {
  const { node, tenant, folder } = run;
  if (folder.isEmpty && start.seq > 0) await writeState(run, start);
  const end = await folder.end(node.keyring.lookup);
  if (end === undefined) return GENESIS;
  if (end.seq < start.seq) {
    throw new Error(
      `${folder.path} ends at event ${end.seq}, and later ones were archived elsewhere. Use that folder, or a new one.`,
    );
  }
  if (await isInLog(node, tenant, end)) return end;
  throw otherHistory(folder);
}

/**
 * A snapshot of a trimmed event is of no use, and a new node would have to fold every summary before it answers. One of the
 * event `first` would hide from that node that the log was cut back to there.
 */
async function renewSnapshot(engine: Engine, tenant: string, first: number): Promise<void> {
  const { parts: node } = engine;
  if (first < (node.snapshots?.idle_events ?? SNAPSHOT_EVENTS)) return;
  await engine.tenant(tenant).search(async (projection) => {
    await projection.save();
    await writeSnapshot(node, tenant, projection.file, first + 1);
  });
}

/** Moves a tenant's old events into `path`, while nodes serve. After a failure, the next run goes on. Throws `Damage`. */
export async function archive(
  engine: Engine,
  tenant: string,
  path: string,
  options: ArchiveOptions,
): Promise<ArchiveReport> {
  const { by, before_ms, drop_before_ms, drops_by_age, signal, progress } = options;
  const { parts: node } = engine;
  const folder = new ArchiveFolder(join(path, tenant));
  const transact = <T>(work: (tx: Transaction) => T): Promise<T> => engine.tenant(tenant).transact(work);
  const run: Archiving = { node, tenant, folder, by, transact, signal, progress };

  folder.removeDrafts();
  const repaired = await repair(run);
  if (repaired) engine.release(tenant);
  const age_ms = drop_before_ms === undefined ? 0 : drops_by_age ? node.runtime.now() - drop_before_ms : Infinity;
  const doubt = await doubtAboutClock(run, age_ms);
  const stored = await new Summaries(node, tenant).start();
  // A recovery that did without the archive has set its summaries aside.
  const start = await transact(({ view }) => (isSetAside(view, stored) ? GENESIS : stored));
  let end = await endOf(run, start);
  const assertOwn = ({ view }: Transaction): void => {
    if (isSetAside(view, end)) throw otherHistory(folder);
  };
  await transact(assertOwn);
  if (before_ms !== undefined) end = await writeSegments(run, end, timeOf(before_ms));

  const heads = end.seq > start.seq ? await summarize(run, start, end) : [];
  // After a repair, the new event is what makes stopped nodes look again.
  if (heads.length > 0 || repaired) {
    await transact((tx) => {
      assertOwn(tx);
      tx.record(by, { type: 'ledger.archived', through: end.seq });
    });
  }
  // A projection that ends before the trim would have to be made again.
  await engine.tenant(tenant).replica.save();
  if (heads.length > 0) await renewSnapshot(engine, tenant, end.seq);
  // Each trim leaves the last event of a summary as the first in the store.
  for (const { seq } of heads) await node.store.trim(tenant, seq);

  if (doubt && drops_by_age) throw doubt;
  await beginLater(run, end, drop_before_ms === undefined ? undefined : timeOf(drop_before_ms));
  const { dropped, first } = folder;
  if (dropped.length > 0) {
    for await (const _ of folder.readFile('state', first, node.keyring.lookup)) signal?.throwIfAborted();
    await transact((tx) => tx.record(by, { type: 'archive.dropped', through: first - 1 }));
    for (const file of dropped) rmSync(file, { force: true });
    await renewSnapshot(engine, tenant, end.seq);
  }
  const dropped_through = dropped.length > 0 ? first - 1 : undefined;
  return { tenant, folder: folder.path, archived: end.seq - start.seq, through: end.seq, dropped_through, repaired };
}
