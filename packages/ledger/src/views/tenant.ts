// What holds for a tenant as a whole.

import type { View } from '@permit/core';

export const isFrozen = (view: View): boolean => view.get('meta', 'tenant')?.frozen === true;

/** Each recovery has set aside the events between its `after` and its `seq`. */
export const gapsIn = (view: View): { after: number; seq: number }[] => view.get('meta', 'tenant')?.recoveries ?? [];

/** The last event that has left the store, or is about to. */
export const archivedIn = (view: View): number => view.get('archive', 'ledger.archived')?.through ?? 0;
