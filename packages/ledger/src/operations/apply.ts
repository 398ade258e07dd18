import { hashDefinition } from '@permit/audit';
import {
  type ApplyAnswer,
  CatalogDocument,
  type CatalogView,
  type EventBody,
  invalid,
  kindOf,
  RoleDocument,
  read,
  under,
} from '@permit/contracts';
import { must, toolsOf, type View } from '@permit/core';
import { assertNoGuess, assertObjectType, assertTool, Concealer, compileRole } from '@permit/policy';
import type { Context } from '../context.ts';

type Definition = Extract<EventBody, { type: 'tool.defined' | 'object.defined' | 'role.defined' }>;
type Item = ApplyAnswer['items'][number];

function definitionsIn(document: unknown, concealer: Concealer): Definition[] {
  const kind = kindOf(document);
  if (kind === 'role') {
    const role = compileRole(read(RoleDocument, document), concealer);
    return [{ type: 'role.defined', role, hash: hashDefinition(role) }];
  }
  const isGrant = kind === 'manifest' || (kind === 'card' && Object.hasOwn(Object(document), 'operations'));
  if (isGrant) throw invalid(`this is a ${kind}, which is granted, not applied. Use: permit grant`);
  assertNoGuess(document);
  const { tools = [], objects = {} } = read(CatalogDocument, document);
  return [
    ...tools.map((tool, index): Definition => {
      under(['tools', index], () => assertTool(tool));
      const first = tools.findIndex(({ name }) => name === tool.name);
      if (first !== index) throw invalid(`${tool.name} is repeated`, 'tools', index, 'name');
      return { type: 'tool.defined', tool, definition: hashDefinition(tool) };
    }),
    ...Object.entries(objects).map(([name, object]): Definition => {
      under(['objects', name], () => assertObjectType(object));
      return { type: 'object.defined', name, url: object.url };
    }),
  ];
}

function itemOf(kind: Item['kind'], name: string, before: string | undefined, after: string): Item {
  return { kind, name, result: before === undefined ? 'added' : before === after ? 'unchanged' : 'changed' };
}

function compare(view: View, event: Definition): Item {
  if (event.type === 'object.defined')
    return itemOf('object', event.name, view.get('objects', event.name)?.url, event.url);
  if (event.type === 'tool.defined') {
    return itemOf('tool', event.tool.name, view.get('tools', event.tool.name)?.definition, event.definition);
  }
  const row = view.get('roles', event.role.role);
  return itemOf('role', event.role.role, row?.revoked ? 'revoked' : row?.hash, event.hash);
}

export async function apply(context: Context, documents: unknown[]): Promise<ApplyAnswer> {
  const concealer = new Concealer(context.tenant.secrets);
  let definitions: Definition[][] | undefined;
  return context.transact((tx, { actor }) => {
    definitions ??= documents.map((document, index) => under([index], () => definitionsIn(document, concealer)));
    const items = new Map<string, Item>();
    for (const [index, ofDocument] of definitions.entries()) {
      for (const definition of ofDocument) {
        const item = compare(tx.view, definition);
        const key = `${item.kind} ${item.name}`;
        if (items.has(key) && item.result !== 'unchanged')
          throw invalid(`${key} is defined twice, in different ways`, index);
        if (item.result !== 'unchanged') tx.record(actor, definition);
        items.set(key, items.get(key) ?? item);
      }
    }
    tx.keep(concealer.texts);
    return { changed: tx.texts.length > 0, items: [...items.values()] };
  });
}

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
