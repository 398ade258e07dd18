import type { Action } from '../command.ts';
import { withPermit } from '../open.ts';
import { momentOf, subjectOf } from '../options.ts';
import { yamlLines } from '../yaml-text.ts';

export const learn: Action<Partial<Record<'subject' | 'task' | 'since' | 'until', string>>> = async (invocation) => {
  const { options, out } = invocation;
  const { task, since, until } = options;
  const query = { subject: subjectOf(options), task, since: momentOf(since), until: momentOf(until) };
  const { card, calls, left_out, warnings } = await withPermit(invocation, (permit) => permit.learn(query), 'refuse');
  if (left_out > 0) out.note(`warning: the card covers ${calls} of ${calls + left_out} calls.`);
  for (const warning of warnings) out.note(`warning: ${warning.replaceAll('\n', '\\n')}`);
  out.result(card, ['# A draft. Read it, and add a subject to grant it.', ...yamlLines(card)]);
};
