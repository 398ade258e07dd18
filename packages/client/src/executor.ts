import { randomUUID } from 'node:crypto';
import {
  type Answer,
  type Api,
  type Call,
  CallRequest,
  type CatalogView,
  Duration,
  durationMs,
  type Outcome,
  type OutcomeAnswer,
  PERIODS,
  parse,
  read,
  under,
} from '@permit/contracts';
import { toolName } from '@permit/core';
import { resolveCall } from './resolve-call.ts';
import { retrying } from './retry.ts';
import { traced } from './tracing.ts';

/** The part of the API that an executor needs. */
export type Transport = Pick<Api, 'call' | 'report' | 'catalog' | 'getCall'>;

export interface ExecutorOptions {
  /** For calls that name none. */
  subject?: string;
  task?: string;
  session?: string;
  /** Where relative paths start. Without it they are refused. */
  cwd?: string;
  /** How long to keep trying a ledger that does not answer. Default: `10s`. */
  deadline?: string;
}

export interface AskOptions {
  /** How long to wait for a person's verdict, such as `10m`. By default a review is answered at once. */
  wait?: string;
  signal?: AbortSignal;
}

export interface Asked {
  answer: Answer;
  /** The call as it was judged, with real paths. Run the tool on these. */
  call: Call;
  /** The tool's entry in the catalog, if it has one. */
  tool?: CatalogView['tools'][number];
}

export const msOf = (name: string, duration: string): number =>
  durationMs(under([name], () => parse(Duration, duration)));

/** A mistyped wait is refused before anything is recorded, and not only once a review comes back. */
export const assertWait = ({ wait }: AskOptions): void => void (wait === undefined || msOf('wait', wait));

/** Asks on behalf of code that runs tools on this machine. */
export class Executor {
  readonly options: ExecutorOptions;
  readonly #transport: Transport;
  readonly #deadline_ms: number;
  #tools?: Promise<Map<string, CatalogView['tools'][number]>>;

  constructor(transport: Transport, options: ExecutorOptions = {}) {
    this.options = options;
    this.#transport = transport;
    this.#deadline_ms = msOf('deadline', options.deadline ?? '10s');
  }

  async #toolFor(call: Call): Promise<Asked['tool']> {
    if (call.resource !== undefined) return undefined;
    this.#tools ??= retrying(this.#deadline_ms, () => this.#transport.catalog()).then(
      ({ tools }) => new Map(tools.map((tool) => [tool.name, tool])),
      (error: unknown) => {
        this.#tools = undefined;
        throw error;
      },
    );
    return (await this.#tools).get(toolName(call.tool));
  }

  /** The call as it will be sent: with this executor's defaults, and with real paths. */
  async prepare(given: Call): Promise<Omit<Asked, 'answer'>> {
    const { options } = this;
    const { subject = options.subject, task = options.task, session = options.session, cwd = options.cwd } = given;
    // Here and below, a spread that adds fields would be several times slower than `Object.assign`.
    const call = read(CallRequest, Object.assign({}, given, { subject, task, session, cwd }));
    const tool = await this.#toolFor(call);
    // Paths were looked for where this definition has them. If it is out of date, the ledger refuses.
    const definition = call.resource === undefined ? (call.definition ?? tool?.definition ?? 'none') : call.definition;
    return { call: Object.assign(resolveCall(call, tool), { definition }), tool };
  }

  /** Sends a prepared call. Every try has one id and one attempt, so a lost answer is recovered and costs nothing. */
  send(call: Call, signal?: AbortSignal): Promise<Answer> {
    const { id = randomUUID(), attempt = randomUUID() } = call;
    const once = Object.assign({}, call, { id, attempt });
    return retrying(this.#deadline_ms, () => this.#transport.call(once), signal);
  }

  async #askNow(given: Call, signal?: AbortSignal): Promise<Asked> {
    // An id is decided once, so one that the caller chose must not be spent on a stale copy of the catalog.
    if (given.id !== undefined && given.resource === undefined) this.#tools = undefined;
    const prepared = await this.prepare(given);
    const answer = await this.send(prepared.call, signal);
    if (answer.reason !== 'policy_stale' || given.id !== undefined) return Object.assign(prepared, { answer });
    this.#tools = undefined;
    const again = await this.prepare(given);
    return again.call.definition === prepared.call.definition
      ? { ...prepared, answer }
      : { ...again, answer: await this.send(again.call, signal) };
  }

  /** Tells whether the call left review within the time. */
  async awaitVerdict(call: string, { wait = '0s', signal }: AskOptions): Promise<boolean> {
    const end = performance.now() + msOf('wait', wait);
    const step_ms = Math.min(this.#deadline_ms / 4, PERIODS.longest_wait_ms);
    while (performance.now() < end) {
      signal?.throwIfAborted();
      const query = { wait: `${Math.ceil(Math.min(end - performance.now(), step_ms))}ms`, state: 'review' } as const;
      const { state } = await retrying(this.#deadline_ms, () => this.#transport.getCall(call, query), signal);
      if (state !== 'review') return true;
    }
    return false;
  }

  /** Whoever has resolved paths in `call` gives `afresh`, which does so again after a wait. */
  ask(call: Call, options: AskOptions = {}, afresh?: () => Call): Promise<Asked> {
    return traced(call, this.options.subject, (inSpan) => this.#askAndWait(inSpan, options, afresh));
  }

  async #askAndWait(call: Call, options: AskOptions, afresh?: () => Call): Promise<Asked> {
    options.signal?.throwIfAborted();
    assertWait(options);
    const asked = await this.#askNow(call, options.signal);
    if (asked.answer.decision !== 'review' || !(await this.awaitVerdict(asked.answer.call, options))) return asked;
    // Paths are resolved again: if a link changed meanwhile, this is no longer what was approved.
    return this.#askNow({ ...call, ...afresh?.(), id: asked.answer.call }, options.signal);
  }

  report(call: string, outcome: Outcome): Promise<OutcomeAnswer> {
    return retrying(this.#deadline_ms, () => this.#transport.report(call, outcome));
  }
}
