// Finds what a tool's JSON Schema says of an argument.

import { isRecord, own } from '@permit/contracts';

export type Schema = Record<string, unknown>;

export const BRANCHES = ['allOf', 'anyOf', 'oneOf', 'then', 'else'];
export const ELEMENTS = ['items', 'prefixItems', 'additionalItems'];

export const schemasIn = (value: unknown): Schema[] => [value].flat().filter(isRecord);

function referenced(root: Schema, { $ref }: Schema): unknown {
  if (typeof $ref !== 'string' || !$ref.startsWith('#')) return undefined;
  const steps = $ref.split('/').slice(1);
  const unescaped = steps.map((step) => decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~'));
  return unescaped.reduce<unknown>((node, step) => own(node as Schema | undefined, step), root);
}

/** These schemas, and every one that they bring in by reference or under `keywords`. */
export function expand(root: Schema, nodes: Schema[], keywords: string[]): Schema[] {
  const found = new Set(nodes);
  for (const node of found) {
    for (const next of [referenced(root, node), ...keywords.map((keyword) => node[keyword])].flatMap(schemasIn))
      found.add(next);
  }
  return [...found];
}

/** The schemas that describe the values under a dotted name. None if it is not declared. */
export function schemasAt(root: Schema, path: string[]): Schema[] {
  const deep = (nodes: Schema[]): Schema[] => expand(root, nodes, [...BRANCHES, ...ELEMENTS]);
  const field = ({ properties }: Schema, name: string): Schema[] => {
    const schema = own(properties as Schema | undefined, name);
    return schema === true ? [{}] : schemasIn(schema);
  };
  return path.reduce((nodes, name) => deep(nodes.flatMap((node) => field(node, name))), deep([root]));
}

/** What the tool will use if the argument is left out, and so what must be judged. */
export const declaredDefault = (root: Schema, path: string[]): unknown =>
  schemasAt(root, path).find((schema) => 'default' in schema)?.default;
