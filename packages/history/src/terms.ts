// Terms are what the index knows of a row. They only narrow a search, which then judges each row that it finds.

import { type Fact, isTarget } from '@permit/contracts';
import { type CallRow, type CardRow, toolName } from '@permit/core';

/** A row must have one term of each of these lists. */
export type Terms = string[][];

export const term = (name: string, value: string): string => `${name} ${value}`;

/** A folder stands for every file in it, so a search for a path must also look at each call on a folder. */
export const ANY_FOLDER = 'folder';

export function termOfTarget({ kind, value, rest }: Fact): string {
  if (kind === 'tree') return ANY_FOLDER;
  const isUrl = kind === 'url' || kind === 'link';
  return term('target', isUrl ? value.replace(/^\w+:\/\/|:\d+$/g, '') : kind === 'email' ? `${rest}@${value}` : value);
}

/** One term for each field that has a value. */
export function termsOf(fields: Record<string, string | undefined>): string[] {
  const terms: string[] = [];
  for (const name in fields) if (fields[name] !== undefined) terms.push(term(name, fields[name]));
  return terms;
}

export const cardOf = ({ verdict }: CallRow): string | undefined => verdict.card ?? verdict.refused_by;

export const sendersOf = ({ by, review }: CallRow): string[] => [by, ...Object.keys(review?.senders ?? {})];

export const approversOf = ({ review }: CallRow): string[] => [
  ...[...(review?.approvals ?? []), ...(review?.late ?? [])].map(({ by }) => by),
  ...(review?.by === undefined ? [] : [review.by]),
];

export function termsOfCall(call: CallRow): string[] {
  const { subject, tool, task, trace, items } = call.facts;
  const terms = termsOf({
    subject,
    tool,
    task,
    trace,
    card: cardOf(call),
    state: call.state,
    reason: call.verdict.reason,
  });
  for (const fact of items) if (isTarget(fact)) terms.push(termOfTarget(fact));
  for (const sender of sendersOf(call)) terms.push(term('sender', sender));
  for (const approver of approversOf(call)) terms.push(term('approver', approver));
  if (call.review) terms.push('reviewed');
  if (call.flagged) terms.push('flagged');
  return terms;
}

export const termsOfCard = ({ card: { subject, task, parent, tools } }: CardRow): string[] => [
  ...termsOf({ subject, task, parent }),
  ...tools.map((tool) => term('tool', toolName(tool).normalize())),
];
