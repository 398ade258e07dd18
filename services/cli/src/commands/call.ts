import type { Permit } from '@permit/client';
import { type Call, CallRequest, Duration, LIMITS, type Outcome, type RunAnswer, read } from '@permit/contracts';
import { type Action, EXIT } from '../command.ts';
import { type FileDocument, fileDocuments, located } from '../files.ts';
import { withPermit } from '../open.ts';
import { optionOf } from '../options.ts';
import type { Output } from '../output.ts';

/** So many travel to a server as one list, which keeps their order. */
const AT_ONCE = 32;
const MAX_FILE_BYTES = 64 * LIMITS.body_bytes;
/** A list is one document, and is parsed whole. */
const MAX_DOCUMENT_BYTES = 2 * LIMITS.body_bytes;

interface FileCall extends FileDocument {
  value: Call;
}

/** Checks every call before any is sent, so that a bad line spends nothing. They are read again as they are sent. */
export async function readCalls(path: string): Promise<Iterable<FileCall>> {
  const documents = await fileDocuments(path, MAX_FILE_BYTES, MAX_DOCUMENT_BYTES);
  const checked = (document: FileDocument): FileCall => {
    try {
      return { ...document, value: read(CallRequest, document.value) };
    } catch (error) {
      throw located(error, document);
    }
  };
  for (const document of documents) checked(document);
  return {
    *[Symbol.iterator]() {
      for (const document of documents) yield checked(document);
    },
  };
}

/** Gives the exit status, in which a denial outweighs a review. `allowed` stands in for the message of an allow. */
export async function showAnswers(out: Output, answers: AsyncIterable<RunAnswer>, allowed?: string): Promise<number> {
  const decisions = new Set<string>();
  for await (const answer of answers) {
    const { decision, reason, call, card, guardrail, state, result } = answer;
    const message = (decision === 'allow' && allowed) || answer.message;
    const verdict = decision === 'allow' ? `allow${state === 'started' ? '' : `, ${state}`}` : `${decision}: ${reason}`;
    const lines = [
      `${verdict} (call ${call}${guardrail ? `, guardrail ${guardrail}` : card ? `, card ${card}` : ''})`,
      `  ${message}`,
    ];
    out.result({ ...answer, message }, result === undefined ? lines : [...lines, `  ${JSON.stringify(result)}`]);
    decisions.add(decision);
    await out.drained();
  }
  return decisions.has('deny') ? EXIT.denied : decisions.has('review') ? EXIT.review : EXIT.ok;
}

/** Answers in the file's order. Calls that are only decided share appends. */
export async function* answersFor(
  permit: Permit,
  calls: Iterable<FileCall>,
  { run, wait }: { run?: boolean; wait?: string } = {},
): AsyncGenerator<RunAnswer> {
  if (run || wait) {
    for (const { value } of calls) yield await (run ? permit.run(value, { wait }) : permit.call(value, { wait }));
    return;
  }
  const prepare = (document: FileCall): Promise<{ call: Call }> =>
    permit.executor.prepare(document.value).catch((error: unknown) => Promise.reject(located(error, document)));
  async function* send(group: Call[]): AsyncGenerator<RunAnswer> {
    const results = await Promise.allSettled(group.map((call) => permit.executor.send(call)));
    // What was allowed is told, even if another call of the group failed.
    for (const result of results) if (result.status === 'fulfilled') yield result.value;
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }
  // A path that cannot be resolved is a bad line too.
  for (const document of calls) await prepare(document);
  const group: Call[] = [];
  for (const document of calls)
    if (group.push((await prepare(document)).call) === AT_ONCE) yield* send(group.splice(0));
  yield* send(group);
}

export const call: Action<{ run?: boolean; wait?: string }> = async (invocation) => {
  const { args, options, out } = invocation;
  optionOf('--wait', Duration.optional(), options.wait);
  const calls = await readCalls(args[0]);
  return withPermit(invocation, (permit) => showAnswers(out, answersFor(permit, calls, options)));
};

function usageOf(text: string): Outcome['usage'] {
  const pairs = text.split(',').map((pair) => pair.split('=').map((part) => part.trim()));
  const usage = Object.fromEntries(pairs) as Record<string, string>;
  if (pairs.some((pair) => pair.length !== 2) || Object.keys(usage).length !== pairs.length) {
    throw new Error('--usage must name each unit once, as in bytes=512,amount=9.50');
  }
  return usage;
}

export const outcome: Action<{ usage?: string; receipt?: string }> = async (invocation) => {
  const { args, options, out } = invocation;
  const usage = options.usage === undefined ? undefined : usageOf(options.usage);
  const report = { status: args[1] as Outcome['status'], usage, receipt: options.receipt };
  const answer = await withPermit(invocation, (permit) => permit.report(args[0], report), 'refuse');
  const flagged = answer.flag ? ` This report is flagged as ${answer.flag}.` : '';
  const withheld = answer.deliver ? '' : ' Withhold its result: it is larger than the card allows.';
  out.result(answer, `Call ${answer.call} is ${answer.state}.${flagged}${withheld}`);
  return answer.deliver ? EXIT.ok : EXIT.denied;
};
