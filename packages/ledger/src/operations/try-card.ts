import {
  CallRequest,
  type FieldPath,
  type GrantAnswer,
  invalid,
  LIMITS,
  Problem,
  type ProblemDocument,
  read,
  readDocuments,
  TextProblem,
  type Trial,
  type TrialRequest,
} from '@permit/contracts';
import { catalogEntry, decideCall, messageFor, type Table, type View } from '@permit/core';
import type { Transaction } from '@permit/engine';
import { Concealer, gather, withRequested } from '@permit/policy';
import type { z } from 'zod';
import type { Access } from '../access.ts';
import type { Context } from '../context.ts';
import { readCall } from './call.ts';
import { grantOne } from './grant.ts';

type Field = 'card' | 'call';

/** An issuer may not read calls, so a trial must not let on what other calls there were. A freeze is no fault of a card. */
const UNSEEN: Table[] = [
  'calls',
  'lost',
  'reviews',
  'queues',
  'rejections',
  'flights',
  'shards',
  'done',
  'counts',
  'marks',
  'meta',
];

class LinedProblem extends Problem {
  readonly line?: number;

  constructor(field: Field, { code, reason, path }: Problem, line?: number) {
    super(code, reason, [field, ...path]);
    this.line = line;
  }

  override toJSON(): ProblemDocument & { line?: number } {
    return { ...super.toJSON(), line: this.line };
  }
}

interface Source {
  value: unknown;
  lineOf?(path: FieldPath): number;
}

async function sourcesOf(field: Field, given: unknown): Promise<Source[]> {
  if (typeof given !== 'string') return given === undefined ? [] : [{ value: given }];
  return readDocuments(given).catch((error: unknown) => {
    throw error instanceof TextProblem ? new LinedProblem(field, error, error.line) : error;
  });
}

function within<T>(field: Field, source: Source, work: (value: unknown) => T): T {
  try {
    return work(source.value);
  } catch (error) {
    throw error instanceof Problem ? new LinedProblem(field, error, source.lineOf?.(error.path)) : error;
  }
}

type TrialAnswer = NonNullable<Trial['answer']>;

function answerTo(attempt: Parameters<typeof decideCall>[0], draft: string, detail?: string): TrialAnswer {
  const owner_assumed = decideCall(attempt, 'trial').needs_owner;
  if (owner_assumed) attempt.facts.owner = 'allowed';
  const { decided } = decideCall(attempt, 'trial');
  const { decision, reason, card = decided.refused_by } = decided;
  const messages = {
    allow: `${card === draft ? 'The card' : `Card ${card}`} would allow this call.`,
    review: 'A person would have to approve this call.',
  };
  const message = decision === 'deny' ? messageFor(decided, 'denied', detail) : messages[decision];
  return { decision, reason, message, card, owner_assumed };
}

/**
 * Each draft's answer. Where the call does not say otherwise it is that draft's: its subject, its task, and that card
 * alone. Where it names a subject, a task or a card, the drafts of others get no answer, unless all are of others.
 */
function answersUnder(
  drafts: GrantAnswer[],
  input: unknown,
  tx: Transaction,
  access: Access,
  texts: Map<string, string>,
  folder?: string,
): (TrialAnswer | undefined)[] {
  const view: View = { get: (table, key) => (UNSEEN.includes(table) ? undefined : tx.view.get(table, key)) };
  const call = readCall(read(CallRequest, input), { ...access, kinds: ['executor'] });
  const { facts, detail } = gather(call, { secrets: tx.secrets, ...catalogEntry(view, call.tool), folder, run: false });
  const concerns = ({ id, subject, task }: GrantAnswer): boolean =>
    (call.card ?? id) === id && (call.subject ?? subject) === subject && (!task || (call.task ?? task) === task);
  const triesAll = !drafts.some(concerns);
  return drafts.map((draft) => {
    if (!triesAll && !concerns(draft)) return undefined;
    const allows = view.get('cards', draft.id)?.card.decision === 'allow';
    const { subject = draft.subject, task = draft.task, card = allows ? draft.id : undefined } = call;
    // Only a drafted request counts, since an issuer may not read one that is stored.
    const request = texts.get((task && view.get('tasks', task)?.task.request) ?? '');
    const items = request
      ? withRequested(facts.items, request.slice(request.indexOf('\n') + 1), tx.secrets)
      : facts.items;
    const attempt = { view, facts: { ...facts, items, subject, task, card }, by: access.actor, now_ms: tx.now_ms };
    return answerTo(attempt, draft.id, detail);
  });
}

/** The ledger refuses a call only if no card allows it. */
const mostLenient = (answers: (TrialAnswer | undefined)[]): TrialAnswer | undefined =>
  ['allow', 'review', 'deny'].flatMap((wanted) => answers.findLast((one) => one?.decision === wanted) ?? [])[0];

/** Grants and decides with the code that does so in earnest, in a transaction that is then thrown away. */
export async function tryCard(context: Context, request: z.output<typeof TrialRequest>): Promise<Trial> {
  // YAML is dear to parse, so only a key that may ask gets that far.
  await context.transact(() => {});
  const cards = await sourcesOf('card', request.card);
  const [call, another] = await sourcesOf('call', request.call);
  if (cards.length === 0) throw invalid('has no card or manifest in it', 'card');
  if (cards.length > LIMITS.list) throw new Problem('too_large', `may hold ${LIMITS.list} documents at most`, ['card']);
  if (another) throw new LinedProblem('call', invalid('must be one call'), another.lineOf?.([]));

  return context.rehearse((tx, access) => {
    const concealer = new Concealer(tx.secrets);
    const grants = cards.map((card) => within('card', card, (value) => grantOne(tx, access, value, concealer)));
    const { folder } = context.ledger.parts;
    const answers = call
      ? within('call', call, (value) => answersUnder(grants, value, tx, access, new Map(concealer.texts), folder))
      : [];
    return {
      grants: grants.map(({ message: _, ...grant }, index) => ({ ...grant, answer: answers[index] })),
      answer: mostLenient(answers),
    };
  });
}
