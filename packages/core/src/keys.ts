import type { Stamp } from '@permit/contracts';
import { isOver } from './clock.ts';
import type { KeyRow, View } from './state.ts';

/** The key behind an event's `by`, if a key is. */
export const keyBehind = (view: View, by: string): KeyRow | undefined =>
  by.startsWith('key:') ? view.get('keys', by.slice('key:'.length)) : undefined;

export const keyEndMs = (row: KeyRow | undefined): number =>
  row?.key.expires_at === undefined ? Infinity : Date.parse(row.key.expires_at);

export const keyState = (view: View, row: KeyRow, now_ms: number): 'live' | 'revoked' | 'expired' =>
  row.state === 'live' && row.key.expires_at && isOver(view, row, keyEndMs(row), now_ms) ? 'expired' : row.state;

/** What a key approved ends with that key, and does not pass to a later key of its name. */
export function keyStands(view: View, { by, seq }: Stamp, now_ms: number): boolean {
  // A yes at a prompt was passed on by an executor's key.
  const giver = by.replace(/^prompt:/, '');
  const row = keyBehind(view, giver);
  return row ? row.seq < seq && keyState(view, row, now_ms) === 'live' : !giver.startsWith('key:');
}
