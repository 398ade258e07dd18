import type { RowKept, Stamp } from '@permit/contracts';
import { leaveReview } from './evolve-reviews.ts';
import { cardGranted, setName } from './evolve-rights.ts';
import { setFlight } from './flights.ts';
import { isGuarded } from './gates/result.ts';
import { isWaiting } from './reviews.ts';
import { type CallRow, type CardRow, must, type State, type Table } from './state.ts';

/** The numbers of lost events may since have gone to others, so the row points to this event alone. */
function callKept(state: State, row: CallRow, seq: number): void {
  const before = state.get('calls', row.id);
  if (before && isWaiting(before)) leaveReview(state, before);
  const evidence = row.evidence?.map((entry) => ({ ...entry, seq }));
  const related = before && [...(before.related ?? []), seq];
  const started_seq = row.verdict.decision === 'allow' ? seq : undefined;
  state.set('calls', row.id, { ...row, seq: before?.seq ?? seq, started_seq, evidence, related });
  const unknown_from_ms = row.state === 'unknown' ? 0 : row.state === 'started' ? row.due_ms : undefined;
  if (isGuarded(state, row.facts)) setFlight(state, row.id, row.facts, seq, unknown_from_ms);
}

function cardKept(state: State, row: CardRow, seq: number): void {
  const { id } = row.card;
  if (row.state !== 'live') {
    state.set('cards', id, { ...row, seq });
    return;
  }
  cardGranted(state, row.card, { ...row, seq }, state.get('cards', id) !== undefined);
  state.set('cards', id, { ...row, seq: must(state, 'cards', id).seq });
}

/** Takes in a row that a recovery has saved from the lost events, with what follows from it. */
export function rowKept(state: State, { table, key, row, seq }: RowKept & Stamp): void {
  if (table === 'calls') callKept(state, row as CallRow, seq);
  else if (table === 'cards') cardKept(state, row as CardRow, seq);
  else state.set(table as Table, key, (table === 'keys' ? { ...row, seq } : row) as never);
  if (table === 'tools' || table === 'objects' || table === 'guardrails') setName(state, table, key, true);
}
