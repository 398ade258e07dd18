import { stringify } from 'yaml';
import { type Action, withPermit } from '../command.ts';
import { timeOption } from './lists.ts';

export const learn: Action<{ subject?: string; task?: string; since?: string; until?: string }> = async (
  invocation,
) => {
  const { subject, task, since, until } = invocation.options;
  if (subject === undefined) throw new Error('Say whose calls to learn from: permit learn --subject SUBJECT');
  const { card, calls, left_out, warnings } = await withPermit(invocation, (permit) =>
    permit.learn({ subject, task, since: timeOption(since), until: timeOption(until) }),
  );
  const { out } = invocation;
  if (left_out > 0) out.note(`warning: the card covers ${calls} of ${calls + left_out} calls.`);
  for (const warning of warnings) out.note(`warning: ${warning.replaceAll('\n', '\\n')}`);
  // Output shows an unseen character as an escape, which keeps its meaning only between double quotes.
  const isPlain = /^[ -~]*$/.test(JSON.stringify(card)) && !JSON.stringify(card).includes('\\');
  const style = isPlain ? {} : ({ defaultStringType: 'QUOTE_DOUBLE', doubleQuotedAsJSON: true } as const);
  const yaml = stringify(card, { lineWidth: 0, aliasDuplicateObjects: false, ...style });
  out.result(card, ['# A draft. Read it, and add a subject to grant it.', ...yaml.trimEnd().split('\n')]);
};
