import {
  type Card,
  type CardState,
  durationMs,
  type EventBody,
  LIMITS,
  own,
  type Role,
  type Stamp,
  type Task,
} from '@permit/contracts';
import { logTime } from './clock.ts';
import { expiryMs, wasRevoked } from './holdings.ts';
import { namesTool, toolName } from './names.ts';
import { rememberedKey } from './remembered.ts';
import { standingApprovals } from './reviews.ts';
import { type CardRow, chainOf, type Holding, holdingKey, must, type State } from './state.ts';

const NO_CARDS: Holding = { live: [], ended: [], binding: [] };
/** The tools that cards name are kept only to tell a slip from a new name. */
const MAX_GRANTED_NAMES = 5000;

const binds = ({ decision, parent, requires_human_for, requires_human_above }: Card): boolean =>
  decision === 'deny' || (parent ?? requires_human_for?.[0] ?? requires_human_above) !== undefined;

const isAdmin = (state: State, by: string): boolean =>
  !by.startsWith('key:') || state.get('keys', by.slice('key:'.length))?.key.kind === 'admin';

/** Puts the card in its place. Those that ran out stay, in case the clock was ahead, until there are very many. */
function withBinding(state: State, binding: string[], card: Card): string[] {
  const others = binding.filter((id) => id !== card.id);
  if (!binds(card)) return others;
  const endOf = (id: string): number => expiryMs(must(state, 'cards', id).card);
  const place = others.findIndex((id) => endOf(id) <= expiryMs(card));
  others.splice(place === -1 ? others.length : place, 0, card.id);
  while (others.length > LIMITS.live_cards && endOf(others.at(-1) as string) <= (logTime(state) ?? 0)) others.pop();
  return others;
}

/** Moves cards from `live` to `ended`, which keeps for each tool the newest one that names it. */
function withEnded(state: State, holding: Holding, ids: string[]): Holding {
  const rows = [...new Set([...holding.ended, ...ids])].map((id) => must(state, 'cards', id));
  rows.sort((one, other) => other.seq - one.seq);
  const kept: CardRow[] = [];
  for (const row of rows) {
    const newer = kept.filter(({ card }) => card.subject === row.card.subject && card.project === row.card.project);
    const isNamed = (tool: string): boolean =>
      newer.some(({ card }) => card.tools.map(toolName).includes(toolName(tool)));
    if (!row.card.tools.every(isNamed)) kept.unshift(row);
  }
  const leaving = new Set(ids);
  return { ...holding, live: holding.live.filter((id) => !leaving.has(id)), ended: kept.map(({ card }) => card.id) };
}

/** Cards that ended with an ancestor, a role or a task have no event of their own. They leave when the list is full. */
function withRoom(state: State, holding: Holding): Holding {
  if (holding.live.length < LIMITS.live_cards) return holding;
  const hasEnded = (id: string): boolean =>
    chainOf(state, must(state, 'cards', id)).some((row) => row.state !== 'live' || wasRevoked(state, row));
  return withEnded(state, holding, holding.live.filter(hasEnded));
}

function noteTools(state: State, card: Card): void {
  const granted = state.get('names', 'granted') ?? [];
  const fresh = card.tools.map(toolName).filter((name) => !own(card.pins, name) && !namesTool(granted, name));
  if (fresh.length > 0 && granted.length < MAX_GRANTED_NAMES) state.set('names', 'granted', [...granted, ...fresh]);
  if (card.task === undefined) return;
  const key = holdingKey(card.subject);
  const general = state.get('holdings', key) ?? NO_CARDS;
  const added = card.tools.map(toolName).filter((name) => !general.task_tools?.includes(name));
  if (added.length > 0)
    state.set('holdings', key, { ...general, task_tools: [...(general.task_tools ?? []), ...added] });
}

/** What a card remembers lasts no longer than its present `remember` period. */
function shortenRemembered(state: State, { id, remember }: Card): void {
  const entries = Object.entries(state.get('remembered', id) ?? {});
  if (remember === undefined || entries.length === 0) return;
  const shortened = entries.map(([key, entry]) => [
    key,
    { ...entry, due_ms: Math.min(entry.due_ms, Date.parse(entry.at) + durationMs(remember)) },
  ]);
  state.set('remembered', id, Object.fromEntries(shortened));
}

/** A card that is replaced keeps its place, its meters and its delegates. */
export function cardGranted(state: State, card: Card, { seq, at, by }: Stamp, replaces: boolean): void {
  const allows = card.decision === 'allow';
  const fields = {
    card,
    due_ms: allows ? Date.parse(card.expires_at) : undefined,
    by_admin: isAdmin(state, by) || undefined,
  };
  const before = replaces ? must(state, 'cards', card.id) : undefined;
  state.set(
    'cards',
    card.id,
    before ? { ...before, ...fields, replaced: { seq, at, by } } : { seq, at, by, state: 'live', ...fields },
  );
  const key = holdingKey(card.subject, card.task);
  const holding = withRoom(state, state.get('holdings', key) ?? NO_CARDS);
  const live = allows && !before ? [...holding.live, card.id] : holding.live;
  state.set('holdings', key, { ...holding, live, binding: withBinding(state, holding.binding, card) });
  if (allows) noteTools(state, card);
  if (before) shortenRemembered(state, card);
}

export function cardEnded(state: State, id: string, how: CardState): void {
  const { due_ms: _, ...row } = must(state, 'cards', id);
  state.set('cards', id, { ...row, state: how });
  const key = holdingKey(row.card.subject, row.card.task);
  let holding = must(state, 'holdings', key);
  if (row.state === 'live' && row.card.decision === 'allow') holding = withEnded(state, holding, [id]);
  // A card that ran out still restricts whenever the clock says that its time is not over.
  if (how === 'revoked') holding = { ...holding, binding: holding.binding.filter((other) => other !== id) };
  state.set('holdings', key, holding);
}

export function targetsRemembered(
  state: State,
  event: Extract<EventBody, { type: 'targets.remembered' }> & Stamp,
): void {
  const { seq, at, by, card, effect, targets, call, until } = event;
  const row = state.get('calls', call);
  const approvals = (row ? standingApprovals(state, row, Date.parse(event.at)) : []).map(({ seq, at, by }) => ({
    seq,
    at,
    by,
  }));
  const entry = { seq, at, by, due_ms: Date.parse(until), call, approvals };
  const kept = Object.entries(state.get('remembered', card) ?? {}).filter(([, { due_ms }]) => due_ms > Date.parse(at));
  const added = targets.map((target) => [rememberedKey(effect, target), entry] as const);
  // Past the limit the oldest are forgotten, and a person is asked about them again.
  state.set('remembered', card, Object.fromEntries([...kept, ...added].slice(-LIMITS.remembered)));
}

export function targetsForgotten(state: State, card: string, keys: string[]): void {
  const forgotten = new Set(keys);
  const kept = Object.entries(state.get('remembered', card) ?? {}).filter(([key]) => !forgotten.has(key));
  state.set('remembered', card, keys.length > 0 && kept.length > 0 ? Object.fromEntries(kept) : undefined);
}

export function roleDefined(state: State, role: Role, hash: string): void {
  const before = state.get('roles', role.role);
  const generation = (before?.generation ?? 0) + (before?.revoked ? 1 : 0);
  state.set('roles', role.role, { role, hash, generation, revoked: false });
}

export function taskOpened(state: State, task: Task, { seq, at, by }: Stamp): void {
  state.set('tasks', task.id, { seq, at, by, task, state: 'open', due_ms: Date.parse(task.expires_at) });
}

export function taskEnded(state: State, id: string, how: 'closed' | 'expired'): void {
  const { due_ms: _, ...row } = must(state, 'tasks', id);
  state.set('tasks', id, { ...row, state: how });
}

/** The list is written anew even if it has the name, since what is compiled from it is kept by the list. */
export function setName(state: State, list: 'tools' | 'objects' | 'guardrails', name: string, isInUse: boolean): void {
  const before = state.get('names', list) ?? [];
  const names = isInUse ? [...before] : before.filter((other) => other !== name);
  if (isInUse && !before.includes(name)) names.push(name);
  state.set('names', list, names.length > 0 ? names : undefined);
}
