// Tool sets of agent frameworks, known by their shape alone, so that no framework is a dependency.

import { invalid, own, Problem, parseJson } from '@permit/contracts';
import { Refused, Withheld } from './errors.ts';
import type { GuardOptions, ToolSpec } from './guard.ts';
import type { Permit } from './permit.ts';

type Arguments = Record<string, unknown>;

export interface GuardToolsOptions<Name extends string = string> extends Omit<GuardOptions, 'id' | 'signal'> {
  /** By name, what each tool does that the catalog does not have. */
  describe?: Partial<Record<Name, Omit<ToolSpec<Arguments, unknown>, 'name'>>>;
}

/** What is needed of a tool of the Vercel AI SDK. */
export interface AiTool {
  execute?: (input: never, options: never) => unknown;
}

/** What is needed of a tool of the OpenAI Agents SDK. */
export interface AgentTool {
  type: string;
  name: string;
  invoke?: (context: never, input: string, details?: never) => Promise<unknown>;
}

const runsElsewhere = (name: string): Problem =>
  invalid(`${name} does not run in this process, so it cannot be guarded here. Leave it out of this set.`);

function runGuarded(
  permit: Permit,
  { describe, ...options }: GuardToolsOptions,
  { name, args, signal }: { name: string; args: unknown; signal?: AbortSignal },
  run: (judged: Arguments) => Promise<unknown>,
): Promise<unknown> {
  return permit.guard({ ...own(describe, name), name }, run)(args as Arguments, { ...options, signal });
}

/** A result must be measured before any of it is delivered, so of a tool that yields, only the last value counts. */
async function lastOf(result: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(result))) return result;
  let last: unknown;
  for await (last of result as AsyncIterable<unknown>);
  return last;
}

/** Guards a tool set of the Vercel AI SDK. A refusal is thrown, and the SDK hands its text to the model. */
export function guardAiTools<Tools extends Record<string, AiTool>>(
  permit: Permit,
  tools: Tools,
  options: GuardToolsOptions<keyof Tools & string> = {},
): Tools {
  const guarded = Object.entries(tools).map(([name, tool]) => {
    if (typeof tool.execute !== 'function') throw runsElsewhere(name);
    const execute = (args: unknown, context?: { abortSignal?: AbortSignal }): Promise<unknown> =>
      runGuarded(permit, options, { name, args, signal: context?.abortSignal }, (judged) =>
        lastOf(tool.execute?.(judged as never, context as never)),
      );
    return [name, { ...tool, execute }];
  });
  return Object.fromEntries(guarded) as Tools;
}

/** That SDK catches a tool's error before we can see it, and by default returns this in its place. */
const CAUGHT_ERROR = 'An error occurred while running the tool.';

class Caught extends Error {}

/** Guards the function tools of the OpenAI Agents SDK. A refusal is the tool's output. */
export function guardAgentTools<Tool extends AgentTool>(
  permit: Permit,
  tools: readonly Tool[],
  options: GuardToolsOptions = {},
): Tool[] {
  return tools.map((tool) => {
    const { name } = tool;
    if (tool.type !== 'function' || typeof tool.invoke !== 'function') throw runsElsewhere(name);
    const invoke = async (context: never, input: string, details?: { signal?: AbortSignal }): Promise<unknown> => {
      let started = false;
      const run = async (judged: Arguments): Promise<unknown> => {
        started = true;
        const output = await tool.invoke?.(context, JSON.stringify(judged), details as never);
        if (typeof output === 'string' && output.startsWith(CAUGHT_ERROR)) throw new Caught(output);
        return output;
      };
      try {
        const call = { name, args: parseJson(input || '{}'), signal: details?.signal };
        return await runGuarded(permit, options, call, run);
      } catch (error) {
        // Anything that is thrown here ends the agent's run.
        if (error instanceof Refused || error instanceof Withheld || error instanceof Caught) return error.message;
        if (started || !(error instanceof Problem)) throw error;
        return `This call could not be checked, so it has not run: ${error.message}`;
      }
    };
    // A refusal is text, which would not fit a schema. The tool itself still checks its own output.
    return { ...tool, invoke, outputSchema: undefined };
  });
}
