// The calls that may still take effect, by subject, tool and targets. One target may have thousands, so they lie in
// shards, and a call reads and writes only its own.

import { type Facts, isTarget, LIMITS } from '@permit/contracts';
import type { Attempt } from './gates/attempt.ts';
import { oneForm } from './names.ts';
import { type Flight, must, type State } from './state.ts';

const SHARDS = 64;

/** What a call does, whatever task, usage, card or session comes with it. */
export const actionOf = ({ action, digest }: Facts): string => action ?? digest.slice(0, 32);

/** Rules 1 knew an action only with its task and usage, and what they recorded is still found that way. */
export const actionsOf = ({ action, digest }: Facts): string[] =>
  action === undefined ? [digest.slice(0, 32)] : [action, digest.slice(0, 32)];

/** Links are left out: they belong to the wording, which changes when an agent tries again. */
function targetKey({ subject = '', tool, items }: Facts): string {
  const targets = items
    .filter((fact) => isTarget(fact) && fact.kind !== 'link')
    .map(({ value, rest }) => (rest === undefined ? value : `${value} ${rest}`));
  return JSON.stringify([oneForm(subject), oneForm(tool), ...[...new Set(targets)].sort()]);
}

const shardOf = (action: string): number => Number.parseInt(action.slice(0, 2), 16) % SHARDS;

/** Holds back the same action until `unknown_from_ms`, and the same targets after it. With no time, it lets go. */
export function setFlight(state: State, call: string, facts: Facts, seq: number, unknown_from_ms?: number): void {
  const key = targetKey(facts);
  const shard = shardOf(actionOf(facts));
  const flights = (state.get('flights', key + shard) ?? []).filter(([other]) => other !== call);
  if (unknown_from_ms !== undefined) flights.push([call, actionOf(facts), unknown_from_ms, seq]);
  const shards = (state.get('shards', key) ?? []).filter(([other]) => other !== shard);
  if (flights.length > 0) shards.push([shard, flights.length, Math.min(...flights.map(([, , ms]) => ms))]);
  state.set('flights', key + shard, flights.length > 0 ? flights : undefined);
  state.set('shards', key, shards.length > 0 ? shards : undefined);
}

/** The oldest call that holds this one back. */
export function blockingCall({ view, facts, now_ms, rules }: Attempt): string | undefined {
  const key = targetKey(facts);
  const shards = view.get('shards', key);
  if (!shards) return undefined;
  const actions = actionsOf(facts);
  const own = actions.map(shardOf);
  // Rules 1 took two Unicode forms of a name for two names.
  const isOwn = (call: string): boolean => {
    const other = rules === 1 ? must(view, 'calls', call).facts : facts;
    return other.subject === facts.subject && other.tool === facts.tool;
  };
  const oldest = (within: typeof shards, blocks: (flight: Flight) => boolean): string | undefined =>
    within
      .map(([shard]) => view.get('flights', key + shard)?.find(blocks))
      .filter((flight) => flight !== undefined)
      .sort((one, other) => one[3] - other[3])[0]?.[0];
  const blocking = oldest(
    shards.filter(([shard, , first_unknown_ms]) => now_ms >= first_unknown_ms || own.includes(shard)),
    ([call, action, unknown_from_ms]) => (now_ms >= unknown_from_ms || actions.includes(action)) && isOwn(call),
  );
  const isFull = shards.reduce((sum, [, flights]) => sum + flights, 0) >= LIMITS.open_calls;
  return blocking ?? (isFull ? oldest(shards, () => true) : undefined);
}
