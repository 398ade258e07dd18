import { effectClass } from '@permit/contracts';
import type { Permit } from '../permit.ts';
import { copyWith, type GuardToolsOptions, runGuarded, runsElsewhere } from './tool-call.ts';

/** What is needed of a tool of the Vercel AI SDK. */
export interface AiTool {
  execute?: (input: never, options: never) => unknown;
}

type Execute = (input: unknown, context?: { abortSignal?: AbortSignal }) => unknown;

const isStream = (result: unknown): result is AsyncIterable<unknown> => Symbol.asyncIterator in Object(result);

async function* partsOf(start: () => unknown): AsyncGenerator<unknown> {
  const result = await start();
  if (isStream(result)) yield* result;
  else yield result;
}

/** Of the values that a tool yields, the last is its result. */
async function lastOf(parts: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown;
  for await (last of parts);
  return last;
}

function guardExecute(
  permit: Pick<Permit, 'guard'>,
  options: GuardToolsOptions,
  name: string,
  tool: { execute: Execute },
): Execute {
  // The SDK must be told whether a tool streams before the ledger has answered. A plain function shows it only by running.
  let streams = Object.prototype.toString.call(tool.execute) === '[object AsyncGeneratorFunction]';
  return (input, context) => {
    let yielded = false;
    const start = (): Promise<unknown> =>
      runGuarded(permit, options, { name, input, signal: context?.abortSignal }, (judged, { effect }) => {
        const result = tool.execute(judged, context);
        if (!isStream(result)) return result;
        streams = true;
        // Nothing of a read is delivered before it is measured.
        if (effectClass(effect) === 'read') return lastOf(result);
        yielded = true;
        return partsOf(() => result);
      });
    return streams
      ? partsOf(start)
      : start().then((result) => (yielded ? lastOf(result as AsyncIterable<unknown>) : result));
  };
}

/** Guards a tool set of the Vercel AI SDK. A refusal is thrown, and the SDK hands its text to the model. */
export function guardAiTools<Tools extends Record<string, AiTool>>(
  permit: Pick<Permit, 'guard'>,
  tools: Tools,
  options: GuardToolsOptions<keyof Tools & string> = {},
): Tools {
  const guarded = Object.entries(tools).map(([name, tool]) => {
    if (typeof tool.execute !== 'function') throw runsElsewhere(name);
    return [name, copyWith(tool, { execute: guardExecute(permit, options, name, tool as { execute: Execute }) })];
  });
  return Object.fromEntries(guarded) as Tools;
}
