import { canonical, hashDefinition } from '@permit/audit';
import {
  type ApplyAnswer,
  CatalogDocument,
  type CatalogView,
  type EventBody,
  GuardrailDocument,
  invalid,
  kindOf,
  LIMITS,
  Problem,
  RoleDocument,
  read,
  under,
} from '@permit/contracts';
import { catalogEntry, must, sameName, toolsOf, type View } from '@permit/core';
import type { Transaction } from '@permit/engine';
import {
  assertNoGuess,
  assertObjectType,
  assertTool,
  behaviourOf,
  Concealer,
  compileGuardrail,
  compileRole,
} from '@permit/policy';
import type { Context } from '../context.ts';

type Item = ApplyAnswer['items'][number];
type Change = [Item, EventBody];

/** `meaning` gives the part of a definition that decides something. */
function resultOf<Shape>(before: Shape | undefined, after: Shape, meaning: (shape: Shape) => string): Item['result'] {
  if (before === undefined) return 'added';
  if (canonical(before) === canonical(after)) return 'unchanged';
  return meaning(before) === meaning(after) ? 'reworded' : 'changed';
}

function catalogChanges(view: View, document: unknown): Change[] {
  assertNoGuess(document);
  const { tools = [], objects = {} } = read(CatalogDocument, document);
  return [
    ...tools.map((given, index): Change => {
      under(['tools', index], () => assertTool(given));
      if (tools.findIndex(({ name }) => sameName(name, given.name)) !== index)
        throw invalid(`${given.name} is repeated`, 'tools', index, 'name');
      const before = catalogEntry(view, given.name);
      const tool = { ...given, name: before.tool?.name ?? given.name };
      const result = resultOf(before.tool, tool, behaviourOf);
      // A reworded tool keeps the id of its definition, so its cards and approvals go on.
      const definition = result === 'reworded' ? (before.definition as string) : hashDefinition(tool);
      return [
        { kind: 'tool', name: tool.name, result },
        { type: 'tool.defined', tool, definition },
      ];
    }),
    ...Object.entries(objects).map(([name, object]): Change => {
      under(['objects', name], () => assertObjectType(object));
      const result = resultOf(view.get('objects', name), object, canonical);
      return [
        { kind: 'object', name, result },
        { type: 'object.defined', name, url: object.url },
      ];
    }),
  ];
}

function roleChange(view: View, document: unknown, concealer: Concealer): Change {
  const role = compileRole(read(RoleDocument, document), concealer);
  const before = view.get('roles', role.role);
  const result = before?.revoked
    ? 'changed'
    : resultOf(before?.role, role, (one) => canonical({ ...one, owner: undefined }));
  const hash = before && result === 'reworded' ? before.hash : hashDefinition(role);
  return [
    { kind: 'role', name: role.role, result },
    { type: 'role.defined', role, hash },
  ];
}

function guardrailChange(view: View, document: unknown, concealer: Concealer): Change {
  const guardrail = compileGuardrail(view, read(GuardrailDocument, document), concealer);
  const before = view.get('guardrails', guardrail.name);
  const live = before?.revoked ? undefined : before?.guardrail;
  const result = resultOf(live, guardrail, (one) => canonical({ ...one, description: undefined }));
  // Held as a fold of the log would hold it, down to the order of its fields.
  const event: EventBody = { type: 'guardrail.defined', guardrail: JSON.parse(canonical(guardrail)) };
  return [{ kind: 'guardrail', name: guardrail.name, result }, event];
}

function changesOf(view: View, document: unknown, concealer: Concealer): Change[] {
  const kind = kindOf(document);
  if (kind === 'role') return [roleChange(view, document, concealer)];
  if (kind === 'guardrail') return [guardrailChange(view, document, concealer)];
  if (isGrant(document)) throw invalid(`this is a ${kind}, which is granted, not applied. Use: permit grant`);
  return catalogChanges(view, document);
}

export const isGrant = (document: unknown): boolean =>
  kindOf(document) === 'manifest' ||
  (kindOf(document) === 'card' && ['operations', 'subject'].some((field) => Object.hasOwn(Object(document), field)));

function removalOf(view: View, kind: Item['kind'], name: string): EventBody | undefined {
  if (kind === 'role')
    return view.get('roles', name)?.revoked === false ? { type: 'role.revoked', role: name } : undefined;
  if (kind === 'guardrail')
    return view.get('guardrails', name)?.revoked === false ? { type: 'guardrail.revoked', name } : undefined;
  return view.get(`${kind}s`, name) ? { type: `${kind}.removed`, name } : undefined;
}

/** Removes what an earlier prune applied and these items no longer have. */
function pruneTo(tx: Transaction, actor: string, items: Map<string, Item>): void {
  if (items.size === 0) throw invalid('there is nothing to apply, and to prune to that would remove everything');
  const [before, after] = [tx.view.get('managed', 'prune') ?? [], [...items.keys()].sort()];
  for (const key of before.filter((one) => !items.has(one))) {
    const [kind, name] = [key.slice(0, key.indexOf(' ')) as Item['kind'], key.slice(key.indexOf(' ') + 1)];
    const removal = removalOf(tx.view, kind, name);
    if (!removal) continue;
    tx.record(actor, removal);
    items.set(key, { kind, name, result: 'removed' });
  }
  if (before.join('\n') !== after.join('\n')) tx.record(actor, { type: 'policy.managed', items: after });
}

/** `documents` come with their places in the request. Guardrails go last, since they are checked against the catalog. */
export function applyAll(
  tx: Transaction,
  actor: string,
  documents: [number, unknown][],
  concealer: Concealer,
  prune = false,
): Item[] {
  const items = new Map<string, Item>();
  let lastAdded = 0;
  const isLate = ([, document]: [number, unknown]): number => Number(kindOf(document) === 'guardrail');
  for (const [index, document] of documents.toSorted((one, other) => isLate(one) - isLate(other))) {
    for (const [item, event] of under([index], () => changesOf(tx.view, document, concealer))) {
      const key = `${item.kind} ${item.name}`;
      if (items.has(key) && item.result !== 'unchanged')
        throw invalid(`${key} is defined twice, in different ways`, index);
      if (item.result !== 'unchanged') under([index], () => tx.record(actor, event));
      if (item.kind === 'guardrail' && item.result === 'added') lastAdded = index;
      items.set(key, items.get(key) ?? item);
    }
  }
  if (prune) pruneTo(tx, actor, items);
  if ((tx.view.get('names', 'guardrails')?.length ?? 0) > LIMITS.guardrails)
    throw new Problem('conflict', `a tenant may have ${LIMITS.guardrails} guardrails at most`, [
      lastAdded,
      'guardrail',
    ]);
  return [...items.values()];
}

export const apply = (context: Context, documents: unknown[], { prune }: { prune?: boolean }): Promise<ApplyAnswer> =>
  context.transact((tx, { actor }) => {
    const concealer = new Concealer(tx.secrets);
    const items = applyAll(tx, actor, [...documents.entries()], concealer, prune);
    tx.keep(concealer.texts);
    return { changed: items.some(({ result }) => result !== 'unchanged'), items };
  });

export const catalog = (context: Context): Promise<CatalogView> =>
  context.transact(({ view }) => ({
    tools: toolsOf(view).map((tool) => ({
      ...structuredClone(tool),
      definition: must(view, 'tools', tool.name).definition,
    })),
    objects: Object.fromEntries(
      (view.get('names', 'objects') ?? []).map((name) => [name, { ...must(view, 'objects', name) }]),
    ),
  }));
