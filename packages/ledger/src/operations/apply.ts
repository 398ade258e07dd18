import { hashDefinition } from '@permit/audit';
import {
  type ApplyAnswer,
  CatalogDocument,
  type CatalogView,
  type EventBody,
  invalid,
  KEY_KINDS,
  kindOf,
  RoleDocument,
  read,
  type Tool,
  under,
} from '@permit/contracts';
import { must, type View } from '@permit/core';
import type { Context } from '../context.ts';
import { Concealer } from '../keys/secrets.ts';
import { assertNoGuess, assertObjectType, assertTool, compileRole } from '../policy/catalog.ts';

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

function compare(view: View, definition: Definition): Item {
  const item = (kind: Item['kind'], name: string, before: string | undefined, after: string): Item => ({
    kind,
    name,
    result: before === undefined ? 'added' : before === after ? 'unchanged' : 'changed',
  });
  if (definition.type === 'tool.defined') {
    return item(
      'tool',
      definition.tool.name,
      view.get('tools', definition.tool.name)?.definition,
      definition.definition,
    );
  }
  if (definition.type === 'object.defined') {
    return item('object', definition.name, view.get('objects', definition.name)?.url, definition.url);
  }
  const row = view.get('roles', definition.role.role);
  return item('role', definition.role.role, row?.revoked ? 'revoked' : row?.hash, definition.hash);
}

export async function apply(context: Context, documents: unknown[]): Promise<ApplyAnswer> {
  const concealer = new Concealer(context.tenant.secrets);
  let definitions: Definition[][] | undefined;
  return context.transact(['admin'], (tx, { actor }) => {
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

const definitionOf = (view: View, name: string): string => must(view, 'tools', name).definition;

export const toolsOf = (view: View): Tool[] =>
  (view.get('names', 'tools') ?? []).map((name) => must(view, 'definitions', definitionOf(view, name)));

export const catalog = (context: Context): Promise<CatalogView> =>
  context.transact(
    KEY_KINDS.filter((kind) => kind !== 'agent' && kind !== 'reporter'),
    ({ view }) => ({
      tools: toolsOf(view).map((tool) => ({ ...structuredClone(tool), definition: definitionOf(view, tool.name) })),
      objects: Object.fromEntries(
        (view.get('names', 'objects') ?? []).map((name) => [name, { ...must(view, 'objects', name) }]),
      ),
    }),
  );
