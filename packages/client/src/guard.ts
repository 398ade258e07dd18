import {
  type Answer,
  asList,
  type Call,
  effectClass,
  invalid,
  isFetch,
  type Outcome,
  Problem,
} from '@permit/contracts';
import { Refused, Withheld } from './errors.ts';
import type { AskOptions, Executor } from './executor.ts';
import { sizeIfKnown, sizeOf, statusOfError } from './outcome.ts';
import { resolveResource } from './resolve-call.ts';
import { inTask, type Task } from './task.ts';

type Usage = NonNullable<Call['usage']>;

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

/** An effect has happened whether or not it is recorded. If it is not, the ledger will call it unknown. */
function reportQuietly(executor: Executor, call: string, outcome: Outcome): Promise<unknown> {
  return executor
    .report(call, outcome)
    .catch((error: Error) =>
      process.emitWarning(`The outcome of call ${call} was not recorded: ${error.message}`, 'PermitWarning'),
    );
}

/** Reports a tool that ran. Nothing of a read is delivered before the ledger has taken its size. */
async function deliver<Result>(
  executor: Executor,
  call: string,
  effect: string,
  result: Result,
  measure?: (result: Result) => Usage,
): Promise<Result> {
  const kind = effectClass(effect);
  const withheld = (why: string, cause?: unknown): Withheld =>
    new Withheld(call, `The result is withheld, because ${why}`, { cause });
  let usage: Usage | undefined;
  try {
    usage = measure ? measure(result) : kind === 'read' || kind === 'network' ? { bytes: sizeOf(result) } : undefined;
  } catch (cause) {
    if (kind === 'read') {
      await reportQuietly(executor, call, { status: 'errored' });
      throw withheld(`it could not be measured: ${(cause as Error).message}`, cause);
    }
  }
  if (kind !== 'read') {
    await reportQuietly(executor, call, { status: 'succeeded', usage });
    return result;
  }
  const answer = await executor.report(call, { status: 'succeeded', usage }).catch((cause: unknown) => {
    throw withheld('the ledger could not record its size. Try again later.', cause);
  });
  if (answer.deliver === true) return result;
  throw withheld('it is larger than the card allows. Read less, or ask a person for a new card.');
}

/** A permission that has ended, or is no longer wanted, is given back. */
async function assertInTime(executor: Executor, { call, run_by }: Answer, signal?: AbortSignal): Promise<void> {
  if (!signal?.aborted && Date.now() < Date.parse(run_by ?? '')) return;
  await reportQuietly(executor, call, { status: 'failed' });
  signal?.throwIfAborted();
  throw new Problem(
    'unavailable',
    `The permission ended at ${run_by}, before the tool could start. Check this machine's clock.`,
  );
}

/** A generator does its work while it is read. So it must start in time, and its outcome is known only at its end. */
async function* reportedAtEnd<Part>(
  executor: Executor,
  answer: Answer,
  { effect, signal }: ToolContext,
  parts: AsyncGenerator<Part>,
  measure?: (last: Part) => Usage,
): AsyncGenerator<Part> {
  await assertInTime(executor, answer, signal);
  let bytes = 0;
  let last: Part;
  // This stands if the reader leaves before the end.
  let report = (): Promise<unknown> => reportQuietly(executor, answer.call, { status: 'unknown' });
  try {
    let step = await parts.next();
    for (; !step.done; step = await parts.next(yield last)) {
      last = step.value;
      if (isFetch(effect) && !measure) bytes += sizeIfKnown(last);
    }
    report = () =>
      deliver(executor, answer.call, effect, last, measure ?? (isFetch(effect) ? () => ({ bytes }) : undefined));
    return step.value;
  } catch (error) {
    report = () => reportQuietly(executor, answer.call, { status: statusOfError(error, effect) });
    throw error;
  } finally {
    await parts.return(undefined).finally(report);
  }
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
    const {
      answer,
      call,
      tool: entry,
    } = await executor.ask({ ...described(), ...fields, ...inTask(task, subject) }, { wait, signal }, described);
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
