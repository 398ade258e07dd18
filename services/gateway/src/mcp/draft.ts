// Guesses at what a server's tools do, from names, schemas and annotations. All of those are the server's own word.

import { CatalogDocument, Id, isRecord, LIMITS, Problem, read, type Tool } from '@permit/contracts';
import { BRANCHES, ELEMENTS, expand, type Schema } from '@permit/core';
import { assertTool } from '@permit/policy';
import { fingerprintsOf } from './fingerprint.ts';
import { type Fields, fieldsOf } from './messages.ts';
import { ledgerName } from './names.ts';

type DraftTool = Tool & { guess: string };

const GUESS = 'Check the effect and the facts below, then delete this line';

/** The gravest comes first. */
const VERBS: [effect: string, pattern: RegExp][] = [
  ['execute', /\b(run|exec|execute|eval|shell|spawn)\b/],
  ['delete', /\b(delete|remove|drop|destroy|purge)\b/],
  ['send', /\b(send|reply|forward|pay|transfer|notify)\b/],
  ['publish', /\b(publish|post|deploy|push|share)\b/],
  ['network', /\b(fetch|download|browse|navigate|request)\b/],
  ['update', /\b(update|set|toggle|patch)\b/],
  ['write', /\b(write|create|add|save|edit|move|rename|copy|upload)\b/],
  ['read', /^(read|get|list|search|find|show|describe)\b/],
];

const NOUNS: [kind: string, pattern: RegExp][] = [
  ['url', /\b(urls?|uris?|href|endpoint)$/],
  ['email', /\b(emails?|cc|bcc|recipients?)$/],
  ['command', /\b(command|cmd)$/],
  ['tree', /\b(dirs?|directory|directories|folders?|root|cwd|source|destination)( paths?)?$/],
  ['path', /\b(paths?|files?|filename|filepath)$/],
];

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .trim()
    .toLowerCase();

function guessEffect(name: string, { readOnlyHint }: Fields): string {
  const effect = VERBS.find(([, pattern]) => pattern.test(wordsOf(name)))?.[0];
  if (effect === 'read' && readOnlyHint === false) return 'write';
  return effect ?? (readOnlyHint === true ? 'read' : 'execute');
}

/** An argument with what its references, branches and list items say of it. */
type Argument = { name: string; parts: Schema[] };

function guessKind({ name, parts }: Argument, effect: string): string | undefined {
  const words = wordsOf(name);
  const has = (keyword: string, ...values: string[]): boolean =>
    parts.some((part) => [part[keyword]].flat().some((value) => values.includes(value as string)));
  const noun = /^([a-z][a-z ]{0,60}) ids?$/.exec(words)?.[1];
  if (parts.some((part) => part.enum !== undefined)) return 'value';
  if (noun) return `id:${noun.replaceAll(' ', '_')}`;
  if (!has('type', 'string')) {
    if (has('type', 'number', 'integer')) return words === 'amount' ? 'quantity:amount' : undefined;
    if (has('type', 'boolean')) return undefined;
  }
  if (has('format', 'uri', 'url')) return 'url';
  const sends = effect === 'send' || effect === 'publish';
  if (has('format', 'email') || (sends && words === 'to')) return 'email';
  return sends && /\b(body|text|message|content)$/.test(words)
    ? 'links'
    : NOUNS.find(([, pattern]) => pattern.test(words))?.[0];
}

/** Every argument that is no object with fields, by its dotted name. A schema may refer to itself. */
function argumentsOf(root: Schema): Argument[] {
  const partsOf = (schema: unknown): Schema[] => expand(root, [fieldsOf(schema)], [...BRANCHES, ...ELEMENTS]);
  const leaves: Argument[] = [];
  const objects = [{ prefix: '', parts: partsOf(root), within: [] as Schema[] }];
  for (const { prefix, parts, within } of objects) {
    if (objects.length > LIMITS.facts) throw new Error('its schema has too many parts');
    for (const owner of parts.filter((part) => !within.includes(part))) {
      for (const [field, schema] of Object.entries(fieldsOf(owner.properties))) {
        const [name, inner] = [prefix + field, partsOf(schema)];
        if (field.includes('.') || !Id.safeParse(name).success) continue;
        if (!inner.some(({ properties }) => isRecord(properties))) leaves.push({ name, parts: inner });
        else objects.push({ prefix: `${name}.`, parts: inner, within: [...within, owner] });
      }
    }
  }
  return leaves;
}

/** Beside one of these, a path lies in that repository, bucket or drive. */
const REMOTE_PLACE = /^(owner|org|organization|bucket( name)?|(project|repo|repository|drive|site) (id|slug))$/;

function guessFacts(input: Schema, effect: string, onThisMachine: boolean): Record<string, string> {
  const all = argumentsOf(input);
  const hasLocalPaths = onThisMachine && !all.some(({ name }) => REMOTE_PLACE.test(wordsOf(name)));
  return Object.fromEntries(
    all.flatMap(({ name, parts }) => {
      const kind = guessKind({ name: name.slice(name.lastIndexOf('.') + 1), parts }, effect);
      return kind ? [[name, !hasLocalPaths && (kind === 'path' || kind === 'tree') ? 'value' : kind]] : [];
    }),
  );
}

/** A catalog refuses arguments that it does not declare, so a tool that means to take any has to say so in words. */
function inputOf(schema: unknown): Schema {
  const input = fieldsOf(schema);
  const parts = expand(input, [input], BRANCHES);
  const others = parts.map((part) => part.additionalProperties ?? part.unevaluatedProperties);
  const isFree = others.some((rule) => rule !== undefined)
    ? others.every((rule) => rule === undefined || rule === true || JSON.stringify(rule) === '{}')
    : parts.every(({ properties, patternProperties }) => !properties && !patternProperties);
  if (isFree) return { ...input, additionalProperties: { description: 'Any other argument passes unchecked' } };
  // An argument that is required and not declared would refuse every call.
  const isDeclared = (name: string): boolean =>
    parts.some(({ properties }) => Object.hasOwn(fieldsOf(properties), name));
  const missing = (Array.isArray(input.required) ? input.required : []).filter((name) => !isDeclared(name));
  const properties = { ...fieldsOf(input.properties), ...Object.fromEntries(missing.map((name) => [name, {}])) };
  return missing.length > 0 ? { ...input, properties } : input;
}

/** Well under what one request to a ledger server may hold, which the other tools share. */
const MAX_TOOL_BYTES = 200 * 1024;

function draftTool(definition: Fields, name: string, onThisMachine: boolean): DraftTool {
  const effect = guessEffect(String(definition.name), fieldsOf(definition.annotations));
  const input = inputOf(definition.inputSchema);
  const description =
    typeof definition.description === 'string' ? definition.description.slice(0, 10_000).toWellFormed() : undefined;
  const facts = guessFacts(input, effect, onThisMachine);
  const tool = { effect, facts, description, upstream: fingerprintsOf(definition).meaning, input };
  // What `apply` checks, as deep in a list of documents as it will lie there.
  read(CatalogDocument.array(), [{ tools: [{ name, ...tool }] }]);
  assertTool({ name, ...tool });
  if (Buffer.byteLength(JSON.stringify(tool)) > MAX_TOOL_BYTES) throw new Error('its schema is larger than 200 KiB');
  return { name, guess: GUESS, ...tool };
}

interface Source {
  /** The name under which the server's tools are kept apart. */
  name?: string;
  /** False for a server on another host, whose paths are not files here. */
  onThisMachine: boolean;
}

/** A tool that the catalog could not hold costs that tool alone. `skipped` says why, for each. */
export function draftCatalog(definitions: Fields[], source: Source): { tools: DraftTool[]; skipped: string[] } {
  const tools = new Map<string, DraftTool>();
  const skipped: string[] = [];
  for (const definition of definitions) {
    try {
      const name = ledgerName(source.name, definition.name);
      if (!name) throw new Error('no card could hold its name');
      if (tools.has(name.normalize())) throw new Error('the server lists it twice');
      tools.set(name.normalize(), draftTool(definition, name, source.onThisMachine));
    } catch (error) {
      const why =
        error instanceof Problem && error.path[0] === 0 ? `its schema ${error.reason}` : (error as Error).message;
      skipped.push(`${JSON.stringify(String(definition.name).slice(0, 200))} is left out: ${why}.`);
    }
  }
  return { tools: [...tools.values()], skipped };
}
