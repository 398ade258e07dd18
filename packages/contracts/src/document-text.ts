import type { Document, Scalar } from 'yaml';
import { LIMITS } from './limits.ts';
import { type FieldPath, Problem } from './problem.ts';

export interface SourceDocument {
  value: unknown;
  /** The line of a field or, if it is missing, of what encloses it. */
  lineOf(path: FieldPath): number;
}

/** A fault in the text itself. */
export class TextProblem extends Problem {
  readonly line: number;

  constructor(line: number, reason: string, path: FieldPath = []) {
    super('invalid_request', reason, path);
    this.line = line;
  }
}

type Yaml = typeof import('yaml');

/** `007` and `0x1F` are identifiers as typed, and a double would round a long number into another. */
function keepAsWritten(scalar: Scalar): void {
  const { value, source = '' } = scalar;
  if (typeof value !== 'number') return;
  const digits = (text: string): string => text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
  const unsafe = Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(source);
  if (
    /^(\+|-?0[\dxo])/.test(source) ||
    unsafe ||
    (digits(source) !== digits(String(value)) && /^[-\d.]+$/.test(source))
  ) {
    scalar.value = source;
  }
}

function checkedValue(yaml: Yaml, document: Document, lineAt: (offset?: number) => number): unknown {
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const hint =
      fault.code === 'BAD_ALIAS' || /alias/i.test(fault.message) ? '. Quote a value that starts with "*"' : '';
    throw new TextProblem(lineAt(fault.pos[0]), `is not valid JSON or YAML: ${fault.message}${hint}`);
  }
  yaml.visit(document, {
    Scalar: (_, scalar) => keepAsWritten(scalar),
    Alias(_, alias, enclosing) {
      if (enclosing.includes(alias.resolve(document) as Scalar))
        throw new TextProblem(lineAt(alias.range?.[0]), `*${alias.source} lies within what it refers to`);
      if (!alias.resolve(document))
        throw new TextProblem(lineAt(alias.range?.[0]), 'a value that starts with "*" must be in quotes');
    },
    Map(_, map) {
      const names = new Set<string>();
      for (const { key } of map.items) {
        const line = (): number => lineAt(yaml.isNode(key) ? key.range?.[0] : map.range?.[0]);
        if (!yaml.isScalar(key)) throw new TextProblem(line(), "a field's name must be plain text");
        if (names.has(String(key.value))) throw new TextProblem(line(), 'is repeated', [String(key.value)]);
        names.add(String(key.value));
      }
    },
  });
  try {
    return document.toJS();
  } catch (error) {
    throw new TextProblem(lineAt(document.range?.[0]), (error as Error).message);
  }
}

function offsetOf(yaml: Yaml, document: Document, path: FieldPath): number | undefined {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0];
  for (const step of path) {
    const pair = yaml.isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined;
    node = yaml.isSeq(node) ? node.items[Number(step)] : pair?.value;
    const marker = pair?.key ?? node;
    if (yaml.isNode(marker)) offset = marker.range?.[0];
  }
  return offset;
}

function documentsIn(yaml: Yaml, text: string, firstLine: number): SourceDocument[] {
  const lineCounter = new yaml.LineCounter();
  const lineAt = (offset = 0): number => firstLine + Math.max(lineCounter.linePos(offset).line, 1) - 1;
  const options = {
    lineCounter,
    prettyErrors: false,
    uniqueKeys: false,
    merge: true,
    schema: 'core',
    resolveKnownTags: false,
  };
  return yaml.parseAllDocuments(text, options).flatMap((document) => {
    const value = checkedValue(yaml, document, lineAt);
    const at =
      (...outer: FieldPath): SourceDocument['lineOf'] =>
      (path) =>
        lineAt(offsetOf(yaml, document, [...outer, ...path]));
    if (Array.isArray(value)) return value.map((item, index) => ({ value: item as unknown, lineOf: at(index) }));
    return value === null ? [] : [{ value, lineOf: at() }];
  });
}

/** What comes along when text is pasted from a chat or a page. The parser's own message does not name it. */
const PASTED: [RegExp, string][] = [
  [/^\s*```/, 'is a Markdown fence. Delete it'],
  [/^\s*(\/\/|\/\*)/, 'is a comment that JSON and YAML do not have. Start it with "#"'],
  [/^ *(- )?\u00A0|^[\w "-]+:\u00A0/, 'has a no-break space where a plain space belongs'],
];

/** A fault at or just before a pasted line is put down to that line. */
function withCause(error: unknown, lines: string[]): unknown {
  if (!(error instanceof TextProblem) || !error.reason.startsWith('is not valid')) return error;
  for (const number of [error.line, error.line + 1]) {
    const cause = PASTED.find(([sign]) => sign.test(lines[number - 1] ?? ''));
    if (cause) return new TextProblem(number, cause[1]);
  }
  return error;
}

/** Reads JSON, JSON Lines or YAML, with one document or several: in a list, on a line each, or between `---`. */
export async function readDocuments(text: string): Promise<SourceDocument[]> {
  const yaml = await import('yaml');
  const lines = text.split(/\r\n?|\n/);
  const garbled = lines.findIndex((line) => /[\0\uFFFD]/.test(line));
  if (garbled !== -1) throw new TextProblem(garbled + 1, 'is not UTF-8 text. Save the file as UTF-8');
  // The parser recurses, so depth is bounded first.
  const deep = lines.findIndex(
    (line) => line.length > 1000 && new RegExp(`([[{-] ?){${8 * LIMITS.nesting}}[[{]|(- ){200}`).test(line),
  );
  if (deep !== -1) throw new TextProblem(deep + 1, `nests deeper than ${LIMITS.nesting} levels`);

  const filled = lines.filter((line) => line.trim() !== '');
  const isJsonLines =
    filled.length > 1 && /^\s*\{.*\}\s*$/s.test(filled[0] as string) && /^\s*\{/.test(filled[1] as string);
  try {
    return isJsonLines
      ? lines.flatMap((line, index) => documentsIn(yaml, line, index + 1))
      : documentsIn(yaml, lines.join('\n'), 1);
  } catch (error) {
    throw withCause(error, lines);
  }
}
