import { canonical } from '@permit/audit';
import { type EventBody, isRecord, own, type Plan, under } from '@permit/contracts';
import { catalogEntry, type View } from '@permit/core';
import type { Transaction } from '@permit/engine';
import { Concealer } from '@permit/policy';
import type { Access } from '../access.ts';
import type { Context } from '../context.ts';
import { applyAll, isGrant } from './apply.ts';
import { grantOne } from './grant.ts';

type Item = Plan['items'][number];

function definitionOf(view: View, { kind, name }: Item): object | undefined {
  if (kind === 'tool') return catalogEntry(view, name).tool;
  if (kind === 'role') return view.get('roles', name)?.role;
  if (kind === 'guardrail') return view.get('guardrails', name)?.guardrail;
  return kind === 'card' ? { ...view.get('cards', name)?.card, document: undefined } : view.get('objects', name);
}

function differingFields(before: object = {}, after: object = {}): string[] {
  const text = (shape: object, field: string): string => canonical([own(shape as Record<string, unknown>, field)]);
  return Object.keys({ ...before, ...after }).filter((field) => text(before, field) !== text(after, field));
}

function grantItem(tx: Transaction, access: Access, document: unknown, concealer: Concealer): Item {
  const id = isRecord(document) && typeof document.id === 'string' ? document.id : undefined;
  const existed = id !== undefined && tx.view.get('cards', id) !== undefined;
  const { id: name, changed, warnings } = grantOne(tx, access, document, concealer, id !== undefined);
  const kind = tx.view.get('cards', name) ? 'card' : 'task';
  return { kind, name, result: !changed ? 'unchanged' : existed ? 'changed' : 'added', warnings };
}

/** Applies and grants with the code that does so in earnest, as an admin would, and then takes it all back. */
export function plan(context: Context, { documents, prune }: { documents: unknown[]; prune?: boolean }): Promise<Plan> {
  return context.rehearse((tx, reader) => {
    const access: Access = { ...reader, kinds: ['admin'] };
    const concealer = new Concealer(tx.secrets);
    const all = [...documents.entries()];
    const applied = all.filter(([, one]) => !isGrant(one));
    const items: Item[] = under(['documents'], () => [
      ...applyAll(tx, access.actor, applied, concealer, prune),
      ...all
        .filter(([, one]) => isGrant(one))
        .map(([index, one]) => under([index], () => grantItem(tx, access, one, concealer))),
    ]);
    const after = items.map((item) => definitionOf(tx.view, item));
    const events = tx.texts.map((text) => JSON.parse(text) as EventBody);
    tx.view.rollBack();
    for (const [index, item] of items.entries()) {
      if (item.result === 'changed' || item.result === 'reworded')
        item.fields = differingFields(definitionOf(tx.view, item), after[index]);
      if (
        item.result !== 'added' &&
        item.result !== 'unchanged' &&
        item.result !== 'reworded' &&
        (item.kind === 'tool' || item.kind === 'role')
      )
        item.warnings = [`The cards that name this ${item.kind} would stop working, and must be granted anew.`];
    }
    return { changed: items.some(({ result }) => result !== 'unchanged'), items, events };
  });
}
