// The part of `init` that is the same for every kind of agent.

import type { Permit } from '@permit/client';
import { type Answer, type Call, type CardInput, type CardView, everyItem, isRecord } from '@permit/contracts';
import { withFreshIds } from '../commands/rights.ts';
import { readFiles, sendDocuments } from '../files.ts';
import type { Output } from '../output.ts';
import { yamlOf } from '../yaml-text.ts';
import { markOf, readText, saveText, setAside } from './project.ts';

/** Its `id` is a short name, such as `read`. */
export type PlannedCard = CardInput & { id: string };

interface CardPlan {
  subject: string;
  /** Where the cards are kept, for the user to edit. */
  file: string;
  cards: PlannedCard[];
  /** The user gave options that shape the cards. Without any, the file's cards are renewed as they stand. */
  shaped: boolean;
}

const HEADER = /^# Edit these cards.*\r?\n# made as (\w+)\r?\n/m;

/** Keeps the user's edits, unless other cards were asked for. Edits are then set aside, never lost. */
function saveCards({ file, cards, shaped }: CardPlan, prefix: string, grantedBefore: boolean, out: Output): void {
  const body = cards.map(({ id, ...card }) => yamlOf({ id: `${prefix}${id}`, ...card })).join('---\n');
  const before = readText(file);
  if (before !== undefined) {
    const made = HEADER.exec(before)?.[1];
    // A file that came with someone else's project is not granted unseen.
    if (grantedBefore && (!shaped || made === markOf(body))) return;
    if (grantedBefore && made === undefined) {
      out.note(`warning: ${file} was rewritten, and is granted as it stands. To start from the options, delete it.`);
      return;
    }
    if (made !== markOf(before.replace(HEADER, ''))) setAside(file, out);
  }
  saveText(file, `# Edit these cards, then run the same permit init again.\n# made as ${markOf(body)}\n${body}`);
}

const prefixOf = (subject: string, file: string): string => `init-${markOf(`${subject}\n${file}`).slice(0, 6)}-`;

/** The cards that this file has given on this ledger, ended ones too. */
export async function grantedFrom(permit: Permit, subject: string, file: string): Promise<CardView[]> {
  const held: CardView[] = [];
  for await (const card of everyItem((after) => permit.cards({ subject, after, limit: 1000 }))) held.push(card);
  return held.filter(({ id }) => id.startsWith(prefixOf(subject, file)));
}

/** Saves the cards, grants them afresh, and then revokes those that the same file gave before. */
export async function grantCards(permit: Permit, plan: CardPlan, out: Output): Promise<CardView[]> {
  const { subject, file } = plan;
  const prefix = prefixOf(subject, file);
  const held = await grantedFrom(permit, subject, file);
  saveCards(plan, prefix, held.length > 0, out);

  // Every id gets the prefix, so that a card which the user added ends when it is taken out again.
  const documents = withFreshIds(await readFiles([file]), prefix);
  const answers = await sendDocuments(documents, permit.grant);
  for (const { id, warnings } of answers) for (const warning of warnings) out.note(`warning: ${id}: ${warning}`);
  for (const { id, state } of held) if (state === 'live') await permit.revokeCard(id);
  return Promise.all(answers.map(({ id }) => permit.getCard(id)));
}

export function describeCard({ id, subject, decision, operations, scope, expires_at }: CardView): string {
  const bounds = Object.entries(scope).flatMap(([key, value]) =>
    key === 'except' ? [] : isRecord(value) ? [key] : value,
  );
  const may = decision === 'deny' ? 'may not' : 'may';
  return `  ${id}: ${subject} ${may} ${operations.join(', ')}${bounds.length > 0 ? ` in ${bounds.join(', ')}` : ''}, until ${expires_at}`;
}

/** Asks for something that the cards do not cover. Nothing runs, whatever the answer. */
export async function showDenial(
  permit: Permit,
  call: Call,
  what: string,
): Promise<{ answer: Answer; lines: string[] }> {
  const answer = await permit.call(call);
  if (answer.decision === 'allow') await permit.report(answer.call, { status: 'failed' });
  const lines = [
    `As a trial, ${call.subject} asked to ${what}:`,
    `  ${answer.decision} ${answer.reason}: ${answer.message}`,
    `  It is recorded. See: permit explain ${answer.call}`,
  ];
  return { answer, lines };
}
