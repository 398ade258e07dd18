import type { GuardrailView } from '@permit/contracts';
import type { Action } from '../command.ts';
import { showQuantities, words } from '../describe.ts';
import { withPermit } from '../open.ts';
import { table } from '../output.ts';
import { change } from './rights.ts';

const showLimit = ({ limit = {}, used, windows, each }: GuardrailView): string =>
  Object.entries(limit)
    .map(([unit, max]) =>
      words(
        used ? `${used[unit]}/${max}` : max,
        unit,
        windows[unit] && `per ${windows[unit].per}`,
        each && `each ${each}`,
      ),
    )
    .join(', ');

export const guardrails: Action<{ each?: string }> = async (invocation) => {
  const { options, out } = invocation;
  const { items } = await withPermit(invocation, (permit) => permit.guardrails({ each: options.each }), 'empty');
  for (const item of items) out.result(item, []);
  const rows = items.map((one) => [
    one.name,
    one.then,
    showLimit(one) || '-',
    showQuantities(one.counted) || '-',
    one.denied,
    one.reviewed,
  ]);
  out.say(
    ...(rows.length > 0
      ? table(['GUARDRAIL', 'THEN', 'LIMIT', 'COUNTED', 'DENIED', 'ASKED'], rows)
      : ['No guardrails.']),
  );
};

export const remembered: Action = async (invocation) => {
  const { args, out } = invocation;
  const { items } = await withPermit(invocation, (permit) => permit.remembered(args[0]), 'refuse');
  for (const item of items) out.result(item, []);
  const rows = items.map(({ target, effect, call, until }) => [target, effect, call, until]);
  out.say(...(rows.length > 0 ? table(['TARGET', 'EFFECT', 'FROM CALL', 'UNTIL'], rows) : ['It remembers nothing.']));
};

export const forget: Action = (invocation) =>
  change(invocation, (permit) => permit.forget(invocation.args[0], { target: invocation.args.at(1) }));
