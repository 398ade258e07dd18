import { asList, type Call, effectClass, invalid } from '@permit/contracts';
import { Refused } from './errors.ts';
import type { AskOptions, Executor } from './executor.ts';
import { statusOfError } from './outcome.ts';
import { assertInTime, deliver, reportedAtEnd, reportQuietly, type Usage } from './reporting.ts';
import { resolveResource } from './resolve-call.ts';
import { inTask, type Task } from './task.ts';

/** A tool that the catalog does not have is described here, by `operation` and `resource`. */
export interface ToolSpec<Args, Result> {
  name: string;
  operation?: string;
  /**
   * The arguments that hold its paths, URLs or `type:id`s. The tool gets each path resolved. A function may give the
   * resources instead; its tool must then take any path from `context.resources`.
   */
  resource?: (keyof Args & string) | (keyof Args & string)[] | ((args: Args) => string | string[]);
  /** What the call will use, as far as that is known beforehand. */
  usage?(args: Args): Usage;
  /** What it did use. By default a read is charged the size of its result. */
  measure?(result: Result): Usage;
}

export interface GuardOptions
  extends AskOptions,
    Pick<Call, 'id' | 'subject' | 'session' | 'card' | 'cwd' | 'traceparent'> {
  task?: string | Task;
}

export interface ToolContext {
  /** Give it to the destination as the idempotency key. */
  call: string;
  /** The catalog's, or the described `operation`. */
  effect: string;
  resources: string[];
  signal?: AbortSignal;
}

export type ToolFunction<Args, Result> = (args: Args, context: ToolContext) => Result | Promise<Result>;
export type Guarded<Args, Result> = (args: Args, options?: GuardOptions) => Promise<Result>;

function describe<Args>({ name, operation, resource, usage }: ToolSpec<Args, never>, given: Args, cwd?: string): Call {
  const args = { ...given } as Record<string, unknown>;
  const call: Call = { tool: name, operation, args, usage: usage?.(given) };
  if (typeof resource === 'function') return { ...call, resource: resource(given) };
  for (const field of asList(resource)) {
    const real = (value: unknown): string => {
      if (typeof value !== 'string') throw invalid('must be text', 'args', field);
      return resolveResource(value, operation ?? '', cwd);
    };
    const value = args[field];
    const resolved = Array.isArray(value) ? value.map(real) : real(value);
    args[field] = resolved;
    call.resource = [...asList(call.resource), ...asList(resolved)];
  }
  return call;
}

/** Wraps a tool so that it runs only on an `allow`, once, on the arguments that were judged, and is reported. */
export function guard<Args, Result>(
  executor: Executor,
  tool: string | ToolSpec<Args, Result>,
  run: ToolFunction<Args, Result>,
): Guarded<Args, Result> {
  const spec = typeof tool === 'string' ? { name: tool } : tool;
  return async (given, { wait, signal, task, subject, ...fields } = {}) => {
    // A copy, so that nothing can change the arguments between the answer and the run.
    const args = structuredClone(given);
    const described = (): Call => describe(spec, args, fields.cwd ?? executor.options.cwd);
    const asking = { ...described(), ...fields, ...inTask(task, subject) };
    const { answer, call, tool: entry } = await executor.ask(asking, { wait, signal }, described);
    if (answer.decision !== 'allow') throw new Refused(answer);
    await assertInTime(executor, answer, signal);

    const effect = entry?.effect ?? call.operation ?? '';
    const context = { call: answer.call, effect, resources: asList(call.resource), signal };
    let result: Result;
    try {
      result = await run(call.args as Args, context);
    } catch (error) {
      await reportQuietly(executor, answer.call, { status: statusOfError(error, effect) });
      throw error;
    }
    if (effectClass(effect) !== 'read' && Object.prototype.toString.call(result) === '[object AsyncGenerator]') {
      return reportedAtEnd(executor, answer, context, result as AsyncGenerator<Result>, spec.measure) as Result;
    }
    return deliver(executor, answer.call, effect, result, spec.measure);
  };
}
