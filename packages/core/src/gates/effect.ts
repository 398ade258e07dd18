import { effectCovers } from '@permit/contracts';
import { type CardGate, firstRefusal, roleOf } from './attempt.ts';
import { entriesFor } from './tool.ts';

export const effectGate: CardGate = (attempt, chain) => {
  const { effect = '', operation } = attempt.facts;
  if (operation !== undefined && !effectCovers(operation, effect)) {
    return { reason: 'operation_not_allowed', field: 'operation' };
  }
  return firstRefusal(chain, (row) => {
    if (!row.card.operations.some((granted) => effectCovers(granted, effect)))
      return { reason: 'operation_not_allowed' };
    const role = roleOf(attempt.view, row)?.role;
    if (!role || entriesFor(attempt, role).some((entry) => effectCovers(entry.operation, effect))) return undefined;
    return { reason: 'operation_not_allowed', role: role.role };
  });
};
