import { isDeepStrictEqual } from 'node:util';
import type { Table } from '@permit/core';
import { eraseSnapshot, type Job, type NodeParts, type Projection } from '@permit/engine';
import { unequalRows } from '@permit/history';
import { Refold, unlessDamaged } from './refold.ts';

const MAX_LISTED = 20;

export interface Difference {
  table: string;
  key: string;
  /** What was wrong with the old projection's row. */
  old: 'missing' | 'extra' | 'different';
}

export interface Rebuilt {
  tenant: string;
  /** The last event that the new projection reflects. */
  seq: number;
  /** `unreadable` also stands for one that reflects no event of this log. */
  old: 'same' | 'different' | 'missing' | 'unreadable';
  /** The event at which the two were compared. */
  compared_at?: number;
  differences: number;
  /** The first few. */
  differing: Difference[];
}

type Comparison = Omit<Rebuilt, 'tenant' | 'seq'>;

/** A row in memory may have fields that are `undefined`, which a saved one lacks. */
const isSame = (one: unknown, other: unknown): boolean => {
  const [oneJson, otherJson] = [JSON.stringify(one ?? null), JSON.stringify(other ?? null)];
  return oneJson === otherJson || isDeepStrictEqual(JSON.parse(oneJson), JSON.parse(otherJson));
};

/** Precondition: both are saved at the same event, and `old` is held there. */
function compare(old: Projection, rebuilt: Projection): Comparison {
  const suspects = new Map<string, [Table, string]>();
  const suspect = (table: Table, key: string): unknown => suspects.set(`${table} ${key}`, [table, key]);
  for (const side of [rebuilt, old]) {
    for (const table of side.liveTables) for (const key of side.live(table).keys()) suspect(table, key);
  }
  for (const [table, key] of unequalRows(old.file.connection, old.copy as number, rebuilt.copy as number))
    suspect(table, key);

  const differing: Difference[] = [];
  let differences = 0;
  for (const [table, key] of suspects.values()) {
    const [row, oldRow] = [rebuilt.get(table, key), unlessDamaged(() => old.get(table, key))];
    // The summaries already lack a call that a later event drops.
    if ((table === 'lost' ? !oldRow : table === 'calls' && !row) && rebuilt.get('lost', key)) continue;
    if (isSame(row, oldRow) || ++differences > MAX_LISTED) continue;
    differing.push({ table, key, old: oldRow === undefined ? 'missing' : row === undefined ? 'extra' : 'different' });
  }
  return { old: differences > 0 ? 'different' : 'same', compared_at: old.position.seq, differences, differing };
}

async function compareWithOld(refold: Refold): Promise<Comparison | undefined> {
  if (!refold.old) return undefined;
  await refold.fold(refold.old.position.seq);
  refold.holdOld();
  const { old, projection } = refold;
  if (!old) return undefined;
  await refold.fold(old.position.seq);
  const isLevel = projection.position.hash === old.position.hash && projection.position.seq === old.position.seq;
  return isLevel ? unlessDamaged(() => compare(old, projection)) : undefined;
}

/** Folds the log into a new projection while nodes serve from the old one. Throws `Damage`, and then swaps nothing. */
export function rebuild(node: NodeParts, tenant: string, job: Job = {}): Promise<Rebuilt> {
  return Refold.use(node, tenant, job, async (refold) => {
    const comparison = await compareWithOld(refold);
    await refold.fold();
    await refold.audit.conclude(refold.watermark);
    refold.audit.assertResumed();
    await refold.publish();
    // It may have been made from the old projection.
    if (comparison?.differences) await eraseSnapshot(node, tenant);
    const uncompared: Comparison = { old: refold.hadOld ? 'unreadable' : 'missing', differences: 0, differing: [] };
    return { tenant, seq: refold.projection.position.seq, ...(comparison ?? uncompared) };
  });
}
