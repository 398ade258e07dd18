import type { Card, CardState, Role, Stamp } from '@permit/contracts';
import { namesTool, toolName } from './gates/attempt.ts';
import { type Holding, holdingKey, must, type State } from './state.ts';

const NO_CARDS: Holding = { live: [], ended: [] };

export function cardGranted(state: State, card: Card, { seq, at, by }: Stamp): void {
  state.set('cards', card.id, { seq, at, by, card, state: 'live', due_ms: Date.parse(card.expires_at) });
  const key = holdingKey(card.subject, card.task);
  const holding = state.get('holdings', key) ?? NO_CARDS;
  state.set('holdings', key, { ...holding, live: [...holding.live, card.id] });
  if (card.task === undefined || card.decision === 'deny') return;
  const general = state.get('holdings', card.subject) ?? NO_CARDS;
  const task_tools = [...new Set([...(general.task_tools ?? []), ...card.tools.map(toolName)])];
  state.set('holdings', card.subject, { ...general, task_tools });
}

export function cardEnded(state: State, id: string, how: CardState): void {
  const { due_ms: _, ...row } = must(state, 'cards', id);
  state.set('cards', id, { ...row, state: how });
  if (row.state !== 'live') return;

  const key = holdingKey(row.card.subject, row.card.task);
  const holding = must(state, 'holdings', key);
  const ended = row.card.decision === 'allow' ? [...holding.ended, id] : holding.ended;
  const rows = ended.map((other) => must(state, 'cards', other)).sort((one, other) => one.seq - other.seq);
  const newestForSomeTool = rows.filter(({ card }, index) =>
    card.tools.some((tool) => !rows.slice(index + 1).some((later) => namesTool(later.card.tools, toolName(tool)))),
  );
  const live = holding.live.filter((other) => other !== id);
  state.set('holdings', key, { ...holding, live, ended: newestForSomeTool.map(({ card }) => card.id) });
}

export function roleDefined(state: State, role: Role, hash: string): void {
  const before = state.get('roles', role.role);
  const generation = (before?.generation ?? 0) + (before?.revoked ? 1 : 0);
  state.set('roles', role.role, { role, hash, generation, revoked: false });
}

export function taskEnded(state: State, id: string, how: 'closed' | 'expired'): void {
  state.set('tasks', id, { task: must(state, 'tasks', id).task, state: how });
}

export function addName(state: State, table: 'tools' | 'objects', name: string): void {
  if (!state.get(table, name)) state.set('names', table, [...(state.get('names', table) ?? []), name]);
}
