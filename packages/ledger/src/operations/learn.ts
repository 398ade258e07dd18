import { type Learned, type LearnQuery, Problem } from '@permit/contracts';
import { chainOf, must, toolOf, toolsOf } from '@permit/core';
import type { Context } from '../context.ts';
import { CardDraft } from '../learn/card-draft.ts';
import { readableScope } from '../learn/readable.ts';
import { filterOf } from '../views/filter.ts';
import { scanCalls } from '../views/paging.ts';

/** Drafts a card from the calls that a subject was allowed, observed ones included. It grants nothing. */
export async function learn(context: Context, query: LearnQuery): Promise<Learned> {
  const tools = await context.transact(({ view }) => new Map(toolsOf(view).map((tool) => [tool.name, tool])));
  const { secrets } = context.tenant;
  const draft = new CardDraft(secrets);

  for await (const calls of scanCalls(context, { ...filterOf(query, secrets), reason: 'allowed' })) {
    const lessons = await context.transact(({ view }) =>
      calls.map((call) => ({
        call,
        chain: chainOf(view, must(view, 'cards', call.verdict.card as string)),
        defined: toolOf(view, call.facts),
        current: tools.get(call.facts.tool),
      })),
    );
    for (const lesson of lessons) draft.add(lesson);
  }
  const learned = draft.result();
  if (learned.calls === 0) {
    const where = query.task === undefined ? '' : ` in task ${query.task}`;
    const advice = 'To watch it first, grant it a card with "otherwise: observe".';
    const why = learned.warnings.join(' ') || `None of its calls was allowed. ${advice}`;
    throw new Problem('not_found', `There is nothing to learn from ${query.subject}${where}. ${why}`);
  }
  learned.card.scope = await readableScope(learned.card.scope ?? {}, tools, context.tenant.vault, secrets);
  return learned;
}
