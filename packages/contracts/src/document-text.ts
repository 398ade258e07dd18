import type { Alias, CST, Document, Node, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import { isRecord, jsonOf } from './json.ts';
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
type LineAt = (offset?: number) => number;
/** What aliases may still stand for, which the documents of one text share, and how long each document may be. */
type Room = { bytes: number; document_bytes: number };

/** `007` and `0x1F` are identifiers as typed, and a double would round a long number into another. */
function keepAsWritten(scalar: Scalar): void {
  const { value, source = '' } = scalar;
  if (typeof value !== 'number') return;
  const digits = (text: string): string => text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
  const isIdentifier = /^(\+|-?0[\dxo])/.test(source);
  const isUnsafe = Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(source);
  const isRounded = digits(source) !== digits(String(value)) && /^[-\d.]+$/.test(source);
  if (isIdentifier || isUnsafe || isRounded) scalar.value = source;
}

function assertNames(yaml: Yaml, map: YAMLMap, lineAt: LineAt): void {
  const names = new Set<string>();
  for (const { key } of map.items) {
    const line = (): number => lineAt(yaml.isNode(key) ? key.range?.[0] : map.range?.[0]);
    if (!yaml.isScalar(key)) throw new TextProblem(line(), "a field's name must be plain text");
    if (names.has(String(key.value))) throw new TextProblem(line(), 'is repeated', [String(key.value)]);
    names.add(String(key.value));
  }
}

/** About the bytes that a node would take with its aliases written out. `sizes` has those of the aliases in it. */
function sizeOf(yaml: Yaml, node: Node, sizes: Map<Alias, number>): number {
  let size = 0;
  yaml.visit(node, {
    Alias(_, alias) {
      size += sizes.get(alias) ?? 0;
    },
    Value(_, value) {
      size += 1 + (yaml.isScalar(value) ? (value.source?.length ?? 0) : 0);
    },
  });
  return size;
}

function checkedValue(yaml: Yaml, document: Document, lineAt: LineAt, room: Room): unknown {
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const hint =
      fault.code === 'BAD_ALIAS' || /alias/i.test(fault.message) ? '. Quote a value that starts with "*"' : '';
    throw new TextProblem(lineAt(fault.pos[0]), `is not valid JSON or YAML: ${fault.message}${hint}`);
  }
  const anchors = new Map<string, Scalar | YAMLMap | YAMLSeq>();
  const sizes = new Map<Alias, number>();
  yaml.visit(document, {
    Value(_, node) {
      if (node.anchor) anchors.set(node.anchor, node);
      if (yaml.isScalar(node)) keepAsWritten(node);
      if (yaml.isMap(node)) assertNames(yaml, node, lineAt);
    },
    Alias(_, alias, enclosing) {
      const refuse = (reason: string): TextProblem => new TextProblem(lineAt(alias.range?.[0]), reason);
      const source = anchors.get(alias.source);
      if (!source) throw refuse('a value that starts with "*" must be in quotes');
      if (enclosing.includes(source)) throw refuse(`*${alias.source} lies within what it refers to`);
      if (sizes.size === LIMITS.list) throw refuse(`a document may have ${LIMITS.list} aliases at most`);
      const size = sizeOf(yaml, source, sizes);
      sizes.set(alias, size);
      room.bytes -= size;
      if (room.bytes < 0) throw refuse(`aliases may stand for ${LIMITS.body_bytes / 2 ** 20} MiB in all, at most`);
      // The library searches the document for each alias. It is needed only to build a source that it has passed over.
      const resolve = alias.resolve.bind(alias);
      alias.resolve = (_, context) => (context?.anchors.has(source) === false ? resolve(document, context) : source);
    },
  });
  try {
    // The library's own count refuses the hundredth use of an anchor, and misses any number of empty lists.
    return document.toJS({ maxAliasCount: -1 });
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

/** The next stage recurses, and a stack that runs out there can end the process. The exact depth is checked later. */
function* tokensOf(
  yaml: Yaml,
  text: string,
  onNewLine: (offset: number) => void,
  lineAt: LineAt,
  { document_bytes }: Room,
): Generator<CST.Token> {
  const parser = new yaml.Parser(onNewLine);
  onNewLine(0);
  for (const lexeme of new yaml.Lexer().lex(text)) {
    yield* parser.next(lexeme);
    const start = parser.stack[0]?.offset ?? parser.offset;
    if (parser.offset - start > document_bytes) {
      const advice = 'Split it: write each item on a line of its own as JSON, or after ---';
      throw new TextProblem(lineAt(start), `is a document of more than ${document_bytes / 2 ** 20} MiB. ${advice}`);
    }
    if (parser.stack.length > 2 * LIMITS.nesting) {
      throw new TextProblem(lineAt(parser.offset), `nests deeper than ${LIMITS.nesting} levels`);
    }
  }
  yield* parser.end();
}

function* documentsIn(yaml: Yaml, text: string, firstLine: number, room: Room): Generator<SourceDocument> {
  const lines = new yaml.LineCounter();
  const lineAt: LineAt = (offset = 0) => firstLine + Math.max(lines.linePos(offset).line, 1) - 1;
  const composer = new yaml.Composer({ uniqueKeys: false, merge: true, schema: 'core', resolveKnownTags: false });
  for (const document of composer.compose(tokensOf(yaml, text, lines.addNewLine, lineAt, room))) {
    const value = checkedValue(yaml, document, lineAt, room);
    const at =
      (...outer: FieldPath): SourceDocument['lineOf'] =>
      (path) =>
        lineAt(offsetOf(yaml, document, [...outer, ...path]));
    if (Array.isArray(value)) yield* value.map((item, index) => ({ value: item as unknown, lineOf: at(index) }));
    else if (value !== null) yield { value, lineOf: at() };
  }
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

/** The value of JSON that says nothing twice, and whose numbers read back as written. Any other needs the YAML parser. */
function plainJson(text: string): unknown {
  // So few brackets cannot nest too deep.
  if (text.split(/[[{]/, LIMITS.nesting).length === LIMITS.nesting) return undefined;
  const value = jsonOf(text);
  const bare = (json: string): string => json.replace(/\s+/g, '');
  return isRecord(value) && bare(JSON.stringify(value)) === bare(text) ? value : undefined;
}

/** One document at a time, since the parser needs many times a document's size in memory. They can be read again. */
export async function documentsOf(text: string, document_bytes = Infinity): Promise<Iterable<SourceDocument>> {
  const yaml = await import('yaml');
  const lines = text.split(/\r\n?|\n/);
  const garbled = lines.findIndex((line) => /[\0\uFFFD]/.test(line));
  if (garbled !== -1) throw new TextProblem(garbled + 1, 'is not UTF-8 text. Save the file as UTF-8');

  const [first = '', second = ''] = lines.filter((line) => line.trim() !== '');
  const isJsonLines = /^\s*\{.*\}\s*$/s.test(first) && /^\s*\{/.test(second);
  return {
    *[Symbol.iterator]() {
      const room = { bytes: LIMITS.body_bytes, document_bytes };
      try {
        if (!isJsonLines) return yield* documentsIn(yaml, lines.join('\n'), 1, room);
        for (const [index, line] of lines.entries()) {
          const value = plainJson(line);
          if (value !== undefined) yield { value, lineOf: () => index + 1 };
          else yield* documentsIn(yaml, line, index + 1, room);
        }
      } catch (error) {
        throw withCause(error, lines);
      }
    },
  };
}

/** Reads JSON, JSON Lines or YAML, with one document or several: in a list, on a line each, or between `---`. */
export const readDocuments = async (text: string): Promise<SourceDocument[]> => [...(await documentsOf(text))];
