// Which rows of a lost state a recovery records again: every restriction and hold, and the settings. No right to call.

import { isDeepStrictEqual } from 'node:util';
import type { CallState, RowKept } from '@permit/contracts';
import { type CallRow, type CardRow, exceeds, isGuarded, type Table, type Tables, type View } from '@permit/core';
import type { LostState } from './lost-state.ts';

/** `isLater` is false if other nodes went on after a rollback, and their settings are the newer ones. */
type Rule<Row> = (lost: Row, present: Row | undefined, setting: { isLater: boolean; view: View }) => boolean;

const PROGRESS: Partial<Record<CallState, number>> = {
  denied: 0,
  review: 0,
  approved: 0,
  expired: 0,
  started: 1,
  unknown: 2,
};
const progressOf = ({ state }: CallRow): number => PROGRESS[state] ?? 3;
const changedAt = (row: CardRow): string => (row.replaced ?? row).at;

const lastsLonger: Rule<{ until_ms: number }> = (lost, present) => lost.until_ms > (present?.until_ms ?? 0);
const isNewer: Rule<unknown> = (lost, present, { isLater }) => isLater && !isDeepStrictEqual(lost, present);

const RULES: { [T in Table]?: Rule<Tables[T]> } = {
  tools: isNewer,
  objects: isNewer,
  retention: (lost, present, setting) => !present || isNewer(lost, present, setting),
  roles: (lost, present, setting) => !lost.revoked && isNewer(lost, present, setting),
  keys: (lost, present) => !present || (lost.at > present.at && lost.key.fingerprint !== present.key.fingerprint),
  guardrails: (lost, present) =>
    !lost.revoked && (!present || lost.at > present.at || (lost.at === present.at && lost.seq > present.seq)),
  counts: (lost, present) => exceeds(lost.used, present?.used ?? '0'),
  marks: lastsLonger,
  cards: (lost, present) =>
    lost.card.decision === 'deny' &&
    lost.state === 'live' &&
    (!present || (present.state === 'live' && changedAt(lost) > changedAt(present))),
  calls: (lost, present, { view }) =>
    present && progressOf(present) > 0
      ? progressOf(lost) > progressOf(present) && lost.facts.digest === present.facts.digest
      : (lost.state === 'started' || lost.state === 'unknown') && isGuarded(view, lost.facts),
  rejections: lastsLonger,
  done: lastsLonger,
};

/** Gives each row after those that it refers to. It reads `present` as it goes, so a second run repeats nothing. */
export function* keptRows({ view, changed }: LostState, present: View, isLater: boolean): Generator<RowKept> {
  const given = new Set<string>();

  function* keep<T extends Table>(table: T, key: string, row: Tables[T]): Generator<RowKept> {
    if (given.has(`${table} ${key}`)) return;
    given.add(`${table} ${key}`);
    if (table === 'tools') yield* need('definitions', (row as Tables['tools']).definition);
    if (table === 'rejections' || table === 'done') yield* need('calls', (row as Tables['done']).call);
    if (table === 'cards') {
      const { parent, role, task } = (row as CardRow).card;
      yield* need('cards', parent, { state: 'revoked', due_ms: undefined });
      yield* need('roles', role, { revoked: true });
      yield* need('tasks', task);
    }
    if (table === 'calls') {
      const { facts, verdict } = row as CallRow;
      yield* need('definitions', facts.definition);
      for (const card of [verdict.card, verdict.refused_by])
        yield* need('cards', card, { state: 'revoked', due_ms: undefined });
      yield* need('probes', key);
    }
    yield { type: 'row.kept', table, key, row: JSON.parse(JSON.stringify(row)) };
  }

  /** A row that is kept only because another refers to it. `ended` takes its force away. */
  function* need<T extends Table>(table: T, key?: string, ended?: Partial<Tables[T]>): Generator<RowKept> {
    const row = key === undefined || present.get(table, key) ? undefined : view.get(table, key);
    if (row) yield* keep(table, key as string, { ...(row as object), ...ended } as Tables[T]);
  }

  // In this order, a row that is kept for its own sake is never first kept as an ended one.
  for (const [wanted, rule] of Object.entries(RULES) as [Table, Rule<unknown>][]) {
    for (const [table, key] of changed) {
      const row = table === wanted ? view.get(table, key) : undefined;
      if (row && rule(row, present.get(table, key), { isLater, view })) yield* keep(table, key, row);
    }
  }
}
