import type { z } from 'zod';

export type FieldPath = readonly (string | number)[];

const STATUS = {
  invalid_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
  overloaded: 503,
  ledger_damaged: 503,
} as const;

export type ProblemCode = keyof typeof STATUS;

/** RFC 9457. */
export interface ProblemDocument {
  type: string;
  title: string;
  status: number;
  code: ProblemCode;
  detail: string;
  /** The field at fault. */
  path?: FieldPath;
}

function showPath(path: FieldPath): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .replace(/^\./, '');
}

const withPath = (cause: string, path: FieldPath): string => (path.length ? `${showPath(path)}: ${cause}` : cause);

/** A request that the ledger would not or could not take. A refused call is an answer, not a problem. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly code: ProblemCode;
  readonly status: number;
  /** The message without the field's name. */
  readonly reason: string;
  readonly path: FieldPath;

  constructor(code: ProblemCode, reason: string, path: FieldPath = [], options?: ErrorOptions) {
    super(withPath(reason, path), options);
    this.code = code;
    this.status = STATUS[code];
    this.reason = reason;
    this.path = path;
  }

  static from({ code, detail, path = [] }: ProblemDocument): Problem {
    return new Problem(code, detail.slice(withPath('', path).length), path);
  }

  /** The same problem, as seen from an enclosing document. */
  under(...outer: FieldPath): Problem {
    return new Problem(this.code, this.reason, [...outer, ...this.path]);
  }

  toJSON(): ProblemDocument {
    const { code, status, message, path } = this;
    const title = code.replace('_', ' ');
    return { type: `urn:permit:${code}`, title, status, code, detail: message, ...(path.length > 0 && { path }) };
  }
}

export const invalid = (reason: string, ...path: FieldPath): Problem => new Problem('invalid_request', reason, path);

export const isProblemDocument = (value: unknown): value is ProblemDocument =>
  typeof value === 'object' && value !== null && 'code' in value && 'detail' in value && String(value.code) in STATUS;

/** Runs `work`, and places any problem that it raises under `path`. */
export function under<T>(path: FieldPath, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Problem ? error.under(...path) : error;
  }
}

const isOtherType = (issue: z.core.$ZodIssue): boolean =>
  issue.path.length === 0 &&
  (issue.code === 'invalid_type' || (issue.code === 'invalid_union' && issue.errors.flat().every(isOtherType)));

function explain(issue: z.core.$ZodIssue, outer: FieldPath = []): Problem {
  const path = [...outer, ...issue.path.map((step) => (typeof step === 'symbol' ? String(step) : step))];
  if (issue.code === 'unrecognized_keys') return invalid('is not a known field', ...path, issue.keys[0] ?? '');
  if (issue.code === 'invalid_key') return invalid(issue.issues[0]?.message ?? issue.message, ...path);
  if (issue.input === undefined && issue.code !== 'custom')
    return invalid(path.length > 0 ? 'is required' : 'a value is required', ...path);
  if (issue.code === 'invalid_union') {
    // A branch that got past the value's type is the one that the writer meant.
    const meant = issue.errors.find((issues) => !issues.every(isOtherType));
    if (meant) return explain(firstOf(meant), path);
  }
  const isUnquoted = issue.code === 'invalid_type' && issue.expected === 'string' && typeof issue.input === 'number';
  if (isUnquoted && issue.message.startsWith('Invalid')) return invalid('must be text. Put it in quotes', ...path);
  return invalid(issue.message.replace(/^Invalid (input|option): /, ''), ...path);
}

/** A misspelt field is also a missing one, and its name says more. */
const firstOf = (issues: z.core.$ZodIssue[]): z.core.$ZodIssue =>
  issues.find((issue) => issue.code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue);

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  // Asking for inputs slows every parse, so only a failure pays for it.
  throw explain(firstOf((schema.safeParse(value, { reportInput: true }).error ?? result.error).issues));
}
