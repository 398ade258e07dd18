// Guesses at what a server's tools do, from names, schemas and annotations. All of those are the server's own word.

import { type Tool, ToolName } from '@permit/contracts';
import { fingerprintOf } from './definitions.ts';
import { type Fields, fieldsOf } from './messages.ts';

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

function guessKind(name: string, { type, format, enum: values }: Fields, effect: string): string | undefined {
  const words = wordsOf(name);
  const noun = /^([a-z][a-z ]{0,60}) ids?$/.exec(words)?.[1];
  if (values !== undefined) return 'value';
  if (noun) return `id:${noun.replaceAll(' ', '_')}`;
  if (type === 'number' || type === 'integer') return words === 'amount' ? 'quantity:amount' : undefined;
  if (type === 'boolean') return undefined;
  if (format === 'uri' || format === 'url') return 'url';
  const sends = effect === 'send' || effect === 'publish';
  if (format === 'email' || (sends && words === 'to')) return 'email';
  return sends && /\b(body|text|message|content)$/.test(words)
    ? 'links'
    : NOUNS.find(([, pattern]) => pattern.test(words))?.[0];
}

function guessFacts(schema: Fields, effect: string, prefix = ''): [string, string][] {
  return Object.entries(fieldsOf(schema.properties)).flatMap(([name, given]): [string, string][] => {
    const property = fieldsOf(fieldsOf(given).items ?? given);
    if (name.includes('.')) return [];
    if (property.properties) return guessFacts(property, effect, `${prefix}${name}.`);
    const kind = guessKind(name, property, effect);
    return kind ? [[prefix + name, kind]] : [];
  });
}

/** A tool whose name no card could hold is left out, and named in `skipped`. */
export function draftCatalog(definitions: Fields[]): { tools: DraftTool[]; skipped: string[] } {
  const isNamed = ({ name }: Fields): boolean => ToolName.safeParse(name).success;
  const tools = definitions.filter(isNamed).map((definition): DraftTool => {
    const name = definition.name as string;
    const effect = guessEffect(name, fieldsOf(definition.annotations));
    const input = fieldsOf(definition.inputSchema);
    const description =
      typeof definition.description === 'string' ? definition.description.slice(0, 10_000).toWellFormed() : undefined;
    const facts = Object.fromEntries(guessFacts(input, effect));
    return { name, guess: GUESS, effect, facts, description, upstream: fingerprintOf(definition), input };
  });
  return { tools, skipped: definitions.filter((definition) => !isNamed(definition)).map(({ name }) => String(name)) };
}
