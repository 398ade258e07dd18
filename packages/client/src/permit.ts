import { randomUUID } from 'node:crypto';
import { type Answer, type Api, type Call, OPERATION_NAMES, type RunAnswer, under } from '@permit/contracts';
import { type AskOptions, assertWait, Executor, type ExecutorOptions } from './executor.ts';
import { type Guarded, guard, type ToolFunction, type ToolSpec } from './guard.ts';
import { hasArgumentRules, resolveDocument } from './resolve-documents.ts';
import { openTask, type Task, type TaskOptions } from './task.ts';
import { traced } from './tracing.ts';

/** The API as this machine should use it: paths in calls and grants are resolved here first. */
export interface Permit extends Omit<Api, 'call' | 'run'> {
  readonly executor: Executor;
  /** `tool` is a catalog tool's name, or a description of any other. */
  guard<Args, Result>(tool: string | ToolSpec<Args, Result>, run: ToolFunction<Args, Result>): Guarded<Args, Result>;
  /** Decides, and no more. `guard` also runs the tool and reports. */
  call(call: Call, options?: AskOptions): Promise<Answer>;
  /** Has the ledger run a catalog tool at its destination. It is sent once; to try again, give it the same `id`. */
  run(call: Call, options?: AskOptions): Promise<RunAnswer>;
  /** Opens a task from the user's own words, for cards whose scope is what was `requested`. */
  task(request: string, options?: TaskOptions): Promise<Task>;
  close(): Promise<void>;
}

export function permitOver(api: Api, options: ExecutorOptions, close: () => Promise<void>, issuer = api): Permit {
  const executor = new Executor(api, options);
  const resolved = async <Document>(documents: Document[]): Promise<Document[]> => {
    const tools = documents.some(hasArgumentRules) ? (await api.catalog()).tools : [];
    return documents.map((document, index) => under([index], () => resolveDocument(document, tools) as Document));
  };
  const runAndWait = async (
    { id = randomUUID(), subject = options.subject, task = options.task, session = options.session, ...rest }: Call,
    waiting: AskOptions,
  ): Promise<{ answer: RunAnswer }> => {
    assertWait(waiting);
    const answer = await api.run({ id, subject, task, session, ...rest });
    const judged = answer.decision === 'review' && (await executor.awaitVerdict(answer.call, waiting));
    return { answer: judged ? await api.run({ id: answer.call, subject, task, session, ...rest }) : answer };
  };
  return {
    ...api,
    executor,
    run: async (call, waiting = {}) =>
      (await traced(call, options.subject, (inSpan) => runAndWait(inSpan, waiting))).answer,
    close,
    task: (request, { subject = options.subject, ...rest } = {}) => openTask(issuer, request, { subject, ...rest }),
    guard: (tool, fn) => guard(executor, tool, fn),
    call: async (call, waiting) => (await executor.ask(call, waiting)).answer,
    report: (call, outcome) => executor.report(call, outcome),
    plan: async (request, ...rest) => api.plan({ ...request, documents: await resolved(request.documents) }, ...rest),
    grant: async (documents, ...rest) => api.grant(await resolved(documents), ...rest),
    apply: async (documents, ...rest) => api.apply(await resolved(documents), ...rest),
  };
}

/** A session's operations as a plain object, which can be spread. */
export const methodsOf = (session: Api): Api =>
  Object.fromEntries(OPERATION_NAMES.map((name) => [name, session[name].bind(session)])) as Api;
