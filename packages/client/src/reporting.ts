// What the guard tells the ledger of a call that was allowed.

import { type Answer, effectClass, isFetch, type Outcome, Problem } from '@permit/contracts';
import { Withheld } from './errors.ts';
import type { Executor } from './executor.ts';
import { sizeIfKnown, sizeOf, statusOfError } from './outcome.ts';

export type Usage = NonNullable<Outcome['usage']>;

/** An effect has happened whether or not it is recorded. If it is not, the ledger will call it unknown. */
export function reportQuietly(executor: Executor, call: string, outcome: Outcome): Promise<unknown> {
  return executor
    .report(call, outcome)
    .catch((error: Error) =>
      process.emitWarning(`The outcome of call ${call} was not recorded: ${error.message}`, 'PermitWarning'),
    );
}

/** Reports a tool that ran. Nothing of a read is delivered before the ledger has taken its size. */
export async function deliver<Result>(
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
    usage = measure ? measure(result) : isFetch(effect) ? { bytes: sizeOf(result) } : undefined;
  } catch (cause) {
    if (kind === 'read') {
      await reportQuietly(executor, call, { status: 'errored' });
      // The model reads this message, and the error's own may quote the result.
      throw withheld(
        'it could not be measured. The tool must return plain data, or have a measure that takes it.',
        cause,
      );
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
export async function assertInTime(executor: Executor, { call, run_by }: Answer, signal?: AbortSignal): Promise<void> {
  if (!signal?.aborted && Date.now() < Date.parse(run_by ?? '')) return;
  await reportQuietly(executor, call, { status: 'failed' });
  signal?.throwIfAborted();
  throw new Problem(
    'unavailable',
    `The permission ended at ${run_by}, before the tool could start. Check this machine's clock.`,
  );
}

/** A generator does its work while it is read. So it must start in time, and its outcome is known only at its end. */
export async function* reportedAtEnd<Part>(
  executor: Executor,
  answer: Answer,
  { effect, signal }: { effect: string; signal?: AbortSignal },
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
