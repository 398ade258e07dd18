// The `invoke` that the OpenAI Agents SDK builds parses its input, runs `execute` and catches its error, all in one
// closure. The guard needs the parsed input and the error. This file holds all that we rely on of that closure, and
// the tests run it against the real SDK.

import { promiseHooks } from 'node:v8';
import { NoEffect } from '../errors.ts';
import { copyWith, sameJson } from './tool-call.ts';

export interface Details {
  signal?: AbortSignal;
  /** The paused run of an agent that is used as a tool. */
  resumeState?: string;
  [hook: symbol]: unknown;
}

export interface FunctionTool {
  name: string;
  invoke(context: unknown, input: string, details?: Details): Promise<unknown>;
  needsApproval?(context: unknown, input: unknown, callId?: string): unknown;
}

/** The closure calls this hook of `details` with the parsed input, just before `execute`. */
const isParsedHook = (key: PropertyKey): key is symbol =>
  typeof key === 'symbol' && key.description === 'openai.agents.functionToolParsedInputCallback';

/** With this set, the closure starts no timer, and uses `details` as they are. */
const isTimeoutFlag = (key: PropertyKey): boolean =>
  typeof key === 'symbol' && key.description === 'functionToolTimeoutAlreadyEnforced';

const stop = (): never => {
  throw new Error('The input was not judged.');
};

/**
 * Whether `tool()` built this `invoke`, in a release that has the hook. Any other would run the tool if `parseInput` called it.
 * A runner's own `details` show which hooks its release has. The names that are looked for outlive minification.
 */
export function hasParsedHook(tool: FunctionTool, details: Details = {}): boolean {
  const hooks = Object.getOwnPropertySymbols(details);
  return (
    'customDataExtractor' in tool &&
    /toolName:[^}]+runContext[^}]+timeoutBehavior[^}]+timeoutErrorFunction/.test(String(tool.invoke)) &&
    (hooks.length === 0 || hooks.some(isParsedHook))
  );
}

/** For `needsApproval: true` or `false`, the SDK makes a function of its own, which it knows by identity. */
export const hasApprovalFunction = ({ needsApproval }: FunctionTool): boolean =>
  typeof needsApproval === 'function' &&
  !/^async\s*\(\)\s*=>\s*typeof \S+\.needsApproval\s*==/.test(String(needsApproval));

export interface Parsed {
  value: unknown;
  hook: symbol;
}

/** What the tool's schema makes of an input, or nothing if it does not fit. Precondition: `hasParsedHook`. */
export async function parseInput(tool: FunctionTool, context: unknown, input: string): Promise<Parsed | undefined> {
  let parsed: Parsed | undefined;
  const get = (_: Details, key: PropertyKey): unknown => {
    // An error's handler reads `signal` first, so the tool's `errorFunction` hears nothing of this.
    if (key === 'signal') stop();
    if (!isParsedHook(key)) return isTimeoutFlag(key) || undefined;
    return (value: unknown): never => {
      parsed = { value, hook: key };
      return stop();
    };
  };
  await tool.invoke(context, input, new Proxy({}, { get })).catch(() => {});
  return parsed;
}

/** The tool's own answer to input that `parseInput` refused. Should it fit this time, `execute` still does not run. */
export function answerToBadInput(
  tool: FunctionTool,
  context: unknown,
  input: string,
  details: Details = {},
): Promise<unknown> {
  const get = (_: Details, key: PropertyKey): unknown =>
    isParsedHook(key) ? stop : isTimeoutFlag(key) || Reflect.get(details, key);
  return tool.invoke(context, input, new Proxy({ ...details }, { get }));
}

/** Details under which `execute` gets the judged input, whatever the schema makes of the model's text this time. */
export function detailsFor(judged: unknown, { hook }: Parsed, details: Details = {}): Details {
  const substitute = (value: unknown): void => {
    if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) Object.assign(value, judged);
    if (!sameJson(value, judged)) throw new NoEffect('The schema changed the arguments after they were judged.');
    (details[hook] as ((value: unknown) => void) | undefined)?.(value);
  };
  return copyWith(details, { [hook]: substitute });
}

/** A tool threw, and the SDK or the tool's `errorFunction` gave `output` in place of the error. */
export class Handled extends Error {
  readonly output: unknown;

  constructor(output: unknown, cause?: unknown) {
    super('The tool failed.', { cause });
    this.output = output;
  }
}

/**
 * Rejects with `Handled` if `execute` threw, whatever was made of its error. The closure's last act before it returns
 * is `work.catch(handler)`, so `work` is the last promise that another was chained to.
 */
export async function noticingErrors(invoke: () => Promise<unknown>): Promise<unknown> {
  let work: Promise<unknown> | undefined;
  const stopWatching = promiseHooks.onInit((_, parent) => {
    work = parent ?? work;
  });
  let invocation: Promise<unknown>;
  try {
    invocation = invoke();
  } finally {
    stopWatching();
  }
  let failure: { error: unknown } | undefined;
  work?.catch((error: unknown) => {
    failure = { error };
  });
  const output = await invocation;
  if (failure) throw new Handled(output, failure.error);
  return output;
}
