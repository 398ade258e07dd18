import { randomUUID } from 'node:crypto';
import { type Answer, type Api, type Call, type RunAnswer, under } from '@permit/contracts';
import { type AskOptions, assertWait, Executor, type ExecutorOptions } from './executor.ts';
import { type Guarded, guard, type ToolFunction, type ToolSpec } from './guard.ts';
import { hasArgumentRules, resolveDocument } from './resolve-documents.ts';

/** The API as this machine should use it: paths in calls and grants are resolved here first. */
export interface Permit extends Api {
  readonly executor: Executor;
  /** `tool` is a catalog tool's name, or a description of any other. */
  guard<Args, Result>(tool: string | ToolSpec<Args, Result>, run: ToolFunction<Args, Result>): Guarded<Args, Result>;
  /** Decides, and no more. `guard` also runs the tool and reports. */
  call(call: Call, options?: AskOptions): Promise<Answer>;
  /** Has the ledger run a catalog tool at its destination. It is sent once; to try again, give it the same `id`. */
  run(call: Call, options?: AskOptions): Promise<RunAnswer>;
  close(): Promise<void>;
}

export function permitOver(api: Api, options: ExecutorOptions, close: () => Promise<void>): Permit {
  const executor = new Executor(api, options);
  const resolved = async <Document>(documents: Document[]): Promise<Document[]> => {
    const tools = documents.some(hasArgumentRules) ? (await api.catalog()).tools : [];
    return documents.map((document, index) => under([index], () => resolveDocument(document, tools) as Document));
  };
  const run: Permit['run'] = async (
    { id = randomUUID(), subject = options.subject, task = options.task, ...rest },
    waiting = {},
  ) => {
    assertWait(waiting);
    const answer = await api.run({ id, subject, task, ...rest });
    const judged = answer.decision === 'review' && (await executor.awaitVerdict(answer.call, waiting));
    return judged ? api.run({ id: answer.call, subject, task, ...rest }) : answer;
  };
  return {
    ...api,
    executor,
    run,
    close,
    guard: (tool, fn) => guard(executor, tool, fn),
    call: async (call, waiting) => (await executor.ask(call, waiting)).answer,
    report: (call, outcome) => executor.report(call, outcome),
    grant: async (documents) => api.grant(await resolved(documents)),
    apply: async (documents) => api.apply(await resolved(documents)),
  };
}

/** A class's methods as a plain object, which can be spread. */
export function methodsOf<Methods extends object>(instance: Methods): Methods {
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(instance)).filter((name) => name !== 'constructor');
  const methods = instance as Record<string, () => unknown>;
  return Object.fromEntries(names.map((name) => [name, methods[name]?.bind(instance)])) as Methods;
}
