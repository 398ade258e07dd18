import { canonical } from '@permit/audit';
import {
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
import { lapseOf, must, toolName, toolsOf } from '@permit/core';
import { Concealer, compileCard, compileManifest, type Granting, taskOf } from '@permit/policy';
import type { Access } from '../access.ts';
import type { Context } from '../context.ts';
import type { Transaction } from '../log/transaction.ts';
import { standingOf } from '../views/card.ts';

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

function answerFor(tx: Transaction, id: string, changed: boolean, warnings: string[]): GrantAnswer {
  const row = must(tx.view, 'cards', id);
  const { subject, task, tools, expires_at, pins, decision } = row.card;
  const { state, ended_by } = standingOf(tx.view, row, tx.now_ms);
  const stale = tools.map(toolName).find((name) => own(pins, name) !== tx.view.get('tools', name)?.definition);
  if (state !== 'live')
    warnings.push(`This card is ${state}${ended_by ? `, along with ${ended_by}` : ''}, so it allows nothing.`);
  else if (stale && decision === 'allow') warnings.push(`${stale} has changed since this card was granted.`);
  const message = changed
    ? `Granted card ${id} to ${subject}, until ${expires_at}.`
    : `Card ${id} was granted before. Nothing changed: no budget or time came back. For a fresh card, give it a new id (permit grant --new).`;
  return { id, subject, task, tools: [...tools], state, expires_at, changed, message, warnings };
}

export function grantOne(
  tx: Transaction,
  { actor, tenant }: Access,
  input: unknown,
  concealer: Concealer,
): GrantAnswer {
  const given = readGrant(input, tenant);
  const document = concealer.secrets.mac('document', canonical({ ...given, id: undefined }));
  const id = given.id ?? `${'actor' in given ? 'task' : 'card'}-${document.slice(0, 16)}`;
  const existing = tx.view.get('cards', id);
  if (existing?.card.document === document) return answerFor(tx, id, false, []);
  if (existing)
    throw new Problem('conflict', `another card was granted as ${id}. Choose a new id (permit grant --new)`, ['id']);

  const granting: Granting = { view: tx.view, now_ms: tx.now_ms, concealer, id, document, warnings: [] };
  if ('actor' in given) tx.record(actor, { type: 'task.opened', task: taskOf(granting, given) });
  const card = 'actor' in given ? compileManifest(granting, given, toolsOf(tx.view)) : compileCard(granting, given);
  // Held as a fold of the log would hold it, down to the order of its fields.
  tx.record(actor, { type: 'card.granted', card: JSON.parse(canonical(card)) });
  tx.recordAll('system', [...lapseOf(tx.view, 'tasks', id, tx.now_ms), ...lapseOf(tx.view, 'cards', id, tx.now_ms)]);
  return answerFor(tx, id, true, granting.warnings);
}

export const grant = (context: Context, documents: unknown[]): Promise<GrantAnswer[]> =>
  context.transact((tx, access) => {
    const concealer = new Concealer(tx.secrets);
    const answers = documents.map((document, index) => under([index], () => grantOne(tx, access, document, concealer)));
    tx.keep(concealer.texts);
    return answers;
  });
