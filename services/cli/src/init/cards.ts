// The part of `init` that is the same for every kind of agent.

import type { Permit } from '@permit/client';
import { type Answer, type Call, type CardInput, type CardView, everyItem } from '@permit/contracts';
import { withFreshIds } from '../commands/rights.ts';
import { someOf } from '../describe.ts';
import { readFiles, sendDocuments } from '../files.ts';
import { type Output, table } from '../output.ts';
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

/** It marks the cards as they were written, and what they were asked to cover. Release 0.1 wrote no second mark. */
const HEADER = /^# Edit these cards.*\r?\n# made as (\w+)(?: for (\w+))?\r?\n/m;

export function isEdited(file: string): boolean {
  const text = readText(file);
  return text !== undefined && HEADER.exec(text)?.[1] !== markOf(text.replace(HEADER, ''));
}

/** Keeps the user's edits, unless other cards were asked for. Edits are then set aside, never lost. */
function saveCards({ file, cards, shaped }: CardPlan, prefix: string, grantedBefore: boolean, out: Output): void {
  const body = cards.map(({ id, ...card }) => yamlOf({ id: `${prefix}${id}`, ...card })).join('---\n');
  // What else is in the cards, such as the list of secrets, changes with an upgrade, which must not undo an edit.
  const wishes = markOf(JSON.stringify(cards.map(({ tools, scope, ttl }) => [tools, scope?.paths, ttl])));
  const before = readText(file);
  if (before !== undefined) {
    const [, , madeFor] = HEADER.exec(before) ?? [];
    // A file that came with someone else's project is not granted unseen.
    if (grantedBefore && (!shaped || (madeFor === wishes && isEdited(file)))) return;
    if (grantedBefore && madeFor === undefined && isEdited(file)) {
      out.note(`warning: ${file} was edited, and is granted as it stands. To start from the options, delete it.`);
      return;
    }
    if (isEdited(file)) setAside(file, out);
  }
  saveText(
    file,
    `# Edit these cards, then run the same permit init again.\n# made as ${markOf(body)} for ${wishes}\n${body}`,
  );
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

function rowOf({
  id,
  tools,
  scope,
  decision,
  otherwise,
  requires_human_for,
  expires_at,
}: CardView): (string | undefined)[] {
  const within = [scope.paths, scope.commands, scope.domains, scope.resources].flatMap((list) => list ?? []);
  const inside = decision === 'deny' ? 'deny' : requires_human_for?.length ? 'ask you' : 'allow';
  const outside = otherwise === 'review' ? 'ask you' : otherwise;
  return [id, someOf(tools, 1), someOf(within, 1), inside, outside, expires_at];
}

/** Asks for something that the cards do not cover. Nothing runs, whatever the answer. */
export async function trial(permit: Permit, call: Call): Promise<Answer> {
  const answer = await permit.call(call);
  if (answer.decision === 'allow') await permit.report(answer.call, { status: 'failed' });
  return answer;
}

interface Setup {
  subject: string;
  cards: CardView[];
  files: { cards: string };
  denial: Answer;
  /** What the client must be given, and the file that it was saved in. */
  config: object;
  saved: string | null;
  renew: string;
}

/** `tried` is what the trial asked to do, `where` the place for an unsaved configuration, and `next` the last words. */
export function showSetup(out: Output, setup: Setup, words: { tried: string; where: string; next: string[] }): void {
  const { subject, cards, files, denial, config, saved } = setup;
  out.result(setup, [
    `Granted, from ${files.cards}, which you can edit:`,
    ...table(['CARD', 'TOOLS', 'SCOPE', 'INSIDE', 'OUTSIDE', 'UNTIL'], cards.map(rowOf)).map((line) => `  ${line}`),
    '',
    `As a trial, ${subject} asked to ${words.tried}:`,
    `  ${denial.decision} ${denial.reason}: ${denial.message}`,
    `  It is recorded. See: permit explain ${denial.call}`,
    '',
    ...(saved
      ? [`Saved in ${saved}.`]
      : [`Add this to ${words.where}, or have --save do it:`, ...JSON.stringify(config, null, 2).split('\n')]),
    '',
    ...words.next,
  ]);
}
