// The part of `init` that is the same for every kind of agent.

import { hash } from 'node:crypto';
import { renameSync } from 'node:fs';
import type { Permit } from '@permit/client';
import { type Answer, type Call, type CardInput, type CardView, everyItem, isRecord } from '@permit/contracts';
import { withFreshIds } from '../commands/rights.ts';
import { readFiles, sendDocuments } from '../files.ts';
import type { Output } from '../output.ts';
import { yamlOf } from '../yaml-text.ts';
import { readText, saveText } from './project.ts';

export interface CardPlan {
  subject: string;
  /** Where the cards are kept, for the user to edit. */
  file: string;
  /** Each `id` is a short name, such as `read`. */
  cards: (CardInput & { id: string })[];
  /** The user gave options that shape the cards. Without any, the file's cards are renewed as they stand. */
  shaped: boolean;
}

const markOf = (text: string): string => hash('sha256', text, 'hex').slice(0, 12);
const HEADER = /^# Edit these cards.*\r?\n# made as (\w+)\r?\n/;

/** Keeps the user's edits, unless other cards were asked for. Edits are then set aside, never lost. */
function saveCards({ file, cards, shaped }: CardPlan, prefix: string, grantedBefore: boolean, out: Output): void {
  const body = cards.map(({ id, ...card }) => yamlOf({ id: `${prefix}${id}`, ...card })).join('---\n');
  const before = readText(file);
  if (before !== undefined) {
    const made = HEADER.exec(before)?.[1];
    // A file that came with someone else's project is not granted unseen.
    if (grantedBefore && (!shaped || made === markOf(body))) return;
    if (made !== markOf(before.replace(HEADER, ''))) {
      const aside = `${file}.${markOf(before)}.bak`;
      renameSync(file, aside);
      out.note(`warning: ${file} is written anew. What it held is now in ${aside}.`);
    }
  }
  saveText(file, `# Edit these cards, then run the same permit init again.\n# made as ${markOf(body)}\n${body}`);
}

/** Saves the cards, grants them afresh, and then revokes those that the same file gave before. */
export async function grantCards(permit: Permit, plan: CardPlan, out: Output): Promise<CardView[]> {
  const { subject, file } = plan;
  const prefix = `init-${markOf(`${subject}\n${file}`).slice(0, 6)}-`;
  const held: CardView[] = [];
  for await (const card of everyItem((after) => permit.cards({ subject, after, limit: 1000 }))) held.push(card);
  saveCards(
    plan,
    prefix,
    held.some(({ id }) => id.startsWith(prefix)),
    out,
  );

  // Every id gets the prefix, so that a card which the user added ends when it is taken out again.
  const documents = withFreshIds(await readFiles([file]), prefix);
  const answers = await sendDocuments(documents, permit.grant);
  for (const { id, warnings } of answers) for (const warning of warnings) out.note(`warning: ${id}: ${warning}`);
  for (const { id, state } of held) if (id.startsWith(prefix) && state === 'live') await permit.revokeCard(id);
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
