import { canonical } from '@permit/audit';
import {
  type Card,
  CardDocument,
  type GrantAnswer,
  invalid,
  kindOf,
  ManifestDocument,
  own,
  Problem,
  read,
  under,
} from '@permit/contracts';
import {
  type CardRow,
  catalogEntry,
  lapseOf,
  must,
  sameName,
  standingOf,
  taskStateAt,
  toolName,
  toolsOf,
} from '@permit/core';
import type { Transaction } from '@permit/engine';
import { Concealer, compileCard, compileManifest, type Granting, grantsNothing, taskOf } from '@permit/policy';
import { type Access, holds } from '../access.ts';
import type { Context } from '../context.ts';

type Done = 'added' | 'replaced' | 'unchanged';

function readGrant(input: unknown, tenant: string): CardDocument | ManifestDocument {
  const kind = kindOf(input);
  if (kind === 'card') return read(CardDocument, input);
  if (kind === 'manifest') {
    const { tenant: named = tenant, ...manifest } = read(ManifestDocument, input);
    if (named === tenant) return manifest;
    throw new Problem('forbidden', `is ${named}, but this credential is for the tenant ${tenant}`, ['tenant']);
  }
  // A card that lacks most of its fields looks like a catalog of names.
  const { tools } = input as { tools?: unknown };
  if (kind === 'catalog' && Array.isArray(tools) && typeof tools[0] === 'string') return read(CardDocument, input);
  throw invalid(`this is a ${kind}, which is applied, not granted. Use: permit apply`);
}

function messageOf({ id, subject, tools, expires_at, decision, task }: Card, done: Done): string {
  if (done === 'unchanged')
    return `Card ${id} was granted before. Nothing changed: no budget or time came back. For a fresh card, give it a new id (permit grant --new).`;
  const verb = done === 'added' ? 'Granted' : 'Replaced';
  if (decision === 'allow')
    return `${verb} card ${id} ${done === 'added' ? 'to' : 'of'} ${subject}, until ${expires_at}.`;
  const where = task === undefined ? 'everywhere' : `everywhere in task ${task}`;
  return `${verb} deny card ${id}. It forbids ${tools.join(', ')} to ${subject} and its delegates ${where}, whatever the target, until ${expires_at}.`;
}

function taskAnswer({ view, now_ms }: Transaction, id: string, done: Done): GrantAnswer {
  const row = must(view, 'tasks', id);
  const { subject, expires_at } = row.task;
  const state = ({ open: 'live', closed: 'revoked', expired: 'expired' } as const)[taskStateAt(view, row, now_ms)];
  const changed = done !== 'unchanged';
  const message = changed
    ? `Opened task ${id} for ${subject}, until ${expires_at}. It grants nothing.`
    : `Task ${id} was opened before. Nothing changed.`;
  const warnings = state === 'live' ? [] : ['This task has ended, so no call may name it.'];
  return { id, subject, task: id, tools: [], state, expires_at, changed, message, warnings };
}

function answerFor(tx: Transaction, id: string, done: Done, warnings: string[]): GrantAnswer {
  const row = tx.view.get('cards', id);
  if (!row) return taskAnswer(tx, id, done);
  const { subject, task, tools, expires_at, pins, decision } = row.card;
  const { state, ended_by } = standingOf(tx.view, row, tx.now_ms);
  const stale = tools.map(toolName).find((name) => {
    const { tool, definition } = catalogEntry(tx.view, name);
    return own(pins, tool?.name ?? name) !== definition;
  });
  const does = decision === 'allow' ? 'allows' : 'forbids';
  if (state !== 'live')
    warnings.push(`This card is ${state}${ended_by ? `, along with ${ended_by}` : ''}, so it ${does} nothing.`);
  else if (stale && decision === 'allow') warnings.push(`${stale} has changed since this card was granted.`);
  const changed = done !== 'unchanged';
  return {
    id,
    subject,
    task,
    tools: [...tools],
    state,
    expires_at,
    changed,
    message: messageOf(row.card, done),
    warnings,
  };
}

/** A card keeps its meters and its delegates, so what gives those their meaning must stay. */
function assertSamePlace(before: Card, after: Card): void {
  const refuse = (...path: string[]): Problem =>
    new Problem(
      'conflict',
      `differs from card ${before.id}, and cannot be replaced. Revoke it, and grant a new card`,
      path,
    );
  if (!sameName(before.subject, after.subject)) throw refuse('subject');
  for (const field of ['parent', 'task', 'decision'] as const) if (before[field] !== after[field]) throw refuse(field);
  for (const [unit, { per, zone = 'UTC' }] of Object.entries(after.limit)) {
    const old = own(before.limit, unit);
    if (old && (old.per !== per || (old.zone ?? 'UTC') !== zone)) throw refuse('limit', unit);
  }
}

function assertReplaceable({ view, now_ms }: Transaction, access: Access, row: CardRow): void {
  const { id } = row.card;
  if (row.by_admin && !holds(access))
    throw new Problem('forbidden', `An admin granted card ${id}, so only an admin may replace it`, ['id']);
  const { state } = standingOf(view, row, now_ms);
  if (state !== 'live')
    throw new Problem('conflict', `card ${id} is ${state}, and stays so. Grant a new card (permit grant --new)`, [
      'id',
    ]);
}

export function grantOne(
  tx: Transaction,
  access: Access,
  input: unknown,
  concealer: Concealer,
  replace = false,
): GrantAnswer {
  const { view, now_ms } = tx;
  const given = readGrant(input, access.tenant);
  const manifest = 'actor' in given ? given : undefined;
  if (replace && given.id === undefined) throw invalid('is required, to say which card this replaces', 'id');
  const document = concealer.secrets.mac('document', canonical({ ...given, id: undefined }));
  const id = given.id ?? `${manifest ? 'task' : 'card'}-${document.slice(0, 16)}`;
  const [existing, task] = [view.get('cards', id), view.get('tasks', id)];
  if ((existing?.card ?? task?.task)?.document === document) return answerFor(tx, id, 'unchanged', []);
  const isBare = manifest !== undefined && grantsNothing(manifest);
  const replaces = replace && existing !== undefined && !isBare && !manifest === !task;
  if ((existing ?? task) && !replaces) {
    const other = existing ? 'another card was granted' : 'another task was opened';
    const advice = replace || !existing ? '' : ', or change it in place (permit grant --replace)';
    throw new Problem('conflict', `${other} as ${id}. Choose a new id (permit grant --new)${advice}`, ['id']);
  }
  if (existing) assertReplaceable(tx, access, existing);

  const granting: Granting = { view, now_ms, concealer, id, document, warnings: [] };
  if (manifest) tx.record(access.actor, { type: 'task.opened', task: taskOf(granting, manifest) });
  if (!isBare) {
    const card = 'actor' in given ? compileManifest(granting, given, toolsOf(view)) : compileCard(granting, given);
    if (existing) assertSamePlace(existing.card, card);
    // Held as a fold of the log would hold it, down to the order of its fields.
    tx.record(access.actor, { type: existing ? 'card.replaced' : 'card.granted', card: JSON.parse(canonical(card)) });
  }
  tx.recordAll('system', [...lapseOf(view, 'tasks', id, now_ms), ...lapseOf(view, 'cards', id, now_ms)]);
  return answerFor(tx, id, existing ? 'replaced' : 'added', granting.warnings);
}

export const grant = (
  context: Context,
  documents: unknown[],
  { replace }: { replace?: boolean },
): Promise<GrantAnswer[]> =>
  context.transact((tx, access) => {
    const concealer = new Concealer(tx.secrets);
    const answers = documents.map((one, index) => under([index], () => grantOne(tx, access, one, concealer, replace)));
    tx.keep(concealer.texts);
    return answers;
  });
