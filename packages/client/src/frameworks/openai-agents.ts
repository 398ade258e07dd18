import { isFetch, own, Problem, parseJson } from '@permit/contracts';
import { Refused, Withheld } from '../errors.ts';
import type { Permit } from '../permit.ts';
import { inTask } from '../task.ts';
import {
  answerToBadInput,
  type Details,
  detailsFor,
  type FunctionTool,
  Handled,
  hasApprovalFunction,
  hasParsedHook,
  noticingErrors,
  parseInput,
} from './openai-invoke.ts';
import { copyWith, type GuardToolsOptions, jsonFormOf, runGuarded, runsElsewhere, sameJson } from './tool-call.ts';

/** What is needed of a tool of the OpenAI Agents SDK. */
export interface AgentTool {
  type: string;
  name: string;
  invoke?: (context: never, input: string, details?: never) => Promise<unknown>;
}

/** Over Kafka there is only `guard`. */
type Guarding = Pick<Permit, 'guard'> & Partial<Pick<Permit, 'executor' | 'offers' | 'catalog'>>;

/** What the SDK returns by default in place of a tool's error. */
const CAUGHT_ERROR = 'An error occurred while running the tool.';

/**
 * An agent that paused within its call goes on under that call's permission, if its subject still holds the tool.
 * Where the result is charged by its size, the rest of it is a call of its own.
 */
async function mayResume(
  { executor, offers, catalog }: Guarding,
  options: GuardToolsOptions,
  name: string,
): Promise<boolean> {
  const { subject = executor?.options.subject, task = executor?.options.task } = inTask(options.task, options.subject);
  if (!offers || !catalog || subject === undefined) return false;
  const [{ frozen, items }, { tools }] = await Promise.all([offers({ subject, task }), catalog()]);
  const effect = tools.find((tool) => tool.name === name)?.effect ?? own(options.describe, name)?.operation;
  return !frozen && !isFetch(effect) && items.some(({ tool, cards }) => tool === name && cards.length > 0);
}

/** What the guard judges of an invocation, and how the tool is run on what was judged. */
interface Invocation {
  input: unknown;
  run(judged: unknown): Promise<unknown>;
}

async function invocationOf(
  tool: FunctionTool,
  context: unknown,
  text: string,
  details?: Details,
): Promise<Invocation | undefined> {
  if (!hasParsedHook(tool, details)) {
    const run = async (judged: unknown): Promise<unknown> => {
      const output = await tool.invoke(context, JSON.stringify(judged), details);
      if (typeof output === 'string' && output.startsWith(CAUGHT_ERROR)) throw new Handled(output);
      return output;
    };
    return { input: parseJson(text || '{}'), run };
  }
  const parsed = await parseInput(tool, context, text);
  if (!parsed) return undefined;
  const run = (judged: unknown): Promise<unknown> => {
    // What a schema has frozen can be changed only by parsing other text.
    const isFixed = Object.isFrozen(parsed.value) && !sameJson(judged, parsed.value);
    const input = isFixed ? JSON.stringify(jsonFormOf(judged)) : text;
    return noticingErrors(() => tool.invoke(context, input, detailsFor(judged, parsed, details)));
  };
  return { input: parsed.value, run };
}

function guardInvoke(permit: Guarding, options: GuardToolsOptions, tool: FunctionTool): FunctionTool['invoke'] {
  const { name } = tool;
  return async (context, text, details) => {
    let started = false;
    let handled: Handled | undefined;
    try {
      const invocation = await invocationOf(tool, context, text, details);
      if (!invocation) return await answerToBadInput(tool, context, text, details);
      const run = async (judged: unknown): Promise<unknown> => {
        started = true;
        return invocation.run(judged).catch((error: unknown) => {
          if (!(error instanceof Handled)) throw error;
          // The guard records the tool's own error, and the model reads what was made of it.
          handled = error;
          throw error.cause;
        });
      };
      if (details?.resumeState !== undefined && (await mayResume(permit, options, name)))
        return await run(invocation.input);
      return await runGuarded(permit, options, { name, input: invocation.input, signal: details?.signal }, run);
    } catch (error) {
      // Anything that is thrown here ends the agent's run.
      if (handled) return handled.output;
      if (started && !(error instanceof Withheld)) throw error;
      if (error instanceof Refused || error instanceof Withheld) return error.message;
      if (error instanceof Problem) return `This call could not be checked, so it has not run: ${error.message}`;
      throw error;
    }
  };
}

/** The runner parses the input for `needsApproval` only if it knows the tool's `invoke`, so here the wrapper does. */
const withParsedInput =
  (tool: FunctionTool): FunctionTool['needsApproval'] =>
  async (context, input, callId) =>
    tool.needsApproval?.(context, (await parseInput(tool, context, JSON.stringify(input)))?.value ?? input, callId);

/** For each tool that was guarded in place, what it was before. */
const unguarded = new WeakMap<object, FunctionTool>();

/** Guards the function tools of the OpenAI Agents SDK. A refusal is the tool's output. */
export function guardAgentTools<Tool extends AgentTool>(
  permit: Guarding,
  tools: readonly Tool[],
  options: GuardToolsOptions = {},
): Tool[] {
  const elsewhere = tools.find(({ type, invoke }) => type !== 'function' || typeof invoke !== 'function');
  if (elsewhere) throw runsElsewhere(elsewhere.name);
  return tools.map((given) => {
    const tool = unguarded.get(given) ?? (copyWith(given, {}) as FunctionTool);
    const changes = {
      invoke: guardInvoke(permit, options, tool),
      ...(hasApprovalFunction(tool) && hasParsedHook(tool) && { needsApproval: withParsedInput(tool) }),
    };
    // To load a saved run, the SDK finds the agent behind an `asTool()` by that very object. Only such a tool has `on`.
    if (!('on' in given) || unguarded.has(given)) return copyWith(given, changes);
    unguarded.set(given, tool);
    return Object.assign(given, changes);
  });
}
