import { hashDefinition } from '@permit/audit';
import type { Asked } from '@permit/client';
import type { Call } from '@permit/contracts';
import { type Gatekeeper, timeoutOf } from './gatekeeper.ts';
import { argumentHeaders } from './headers.ts';
import { Lost } from './lost.ts';
import {
  BOUNDS,
  type Exchange,
  fieldsOf,
  isStateless,
  type Message,
  type Reply,
  type RpcRequest,
  recordsOf,
  traceparentOf,
} from './messages.ts';
import { Refusal } from './refusal.ts';
import type { Upstream } from './upstream.ts';
import { watchCall } from './watchdog.ts';

/** A request as a call. */
export interface Intent {
  call: Call;
  /** The request that the server gets, given the call as it was judged. */
  rewrite(judged: Call): RpcRequest;
  /** Whether the server still describes the tool as it was judged. */
  isUnchanged?(): Promise<boolean>;
  /** The tool's input schema, as the server has it. */
  schema?: unknown;
}

/** What a client repeats when it continues a request. */
const continuationOf = ({ method, params = {} }: RpcRequest, state: unknown): string =>
  hashDefinition({ method, name: params.name, uri: params.uri, args: params.arguments, state });

/** Takes a call from its decision to its outcome, which may be several requests later. */
export class Relay {
  readonly #gatekeeper: Gatekeeper;
  readonly #upstream: Upstream;
  /** Calls for which the server wants more from the client. */
  readonly #paused: { continuation: string; asked: Asked }[] = [];
  /** Calls that the server works on in the background, by its task id. */
  readonly #background = new Map<unknown, Asked>();

  constructor(gatekeeper: Gatekeeper, upstream: Upstream) {
    this.#gatekeeper = gatekeeper;
    this.#upstream = upstream;
  }

  /** A continued request is still one call: it is not counted twice, and needs no second approval. */
  async #resumed(request: RpcRequest, call: Call): Promise<Asked | undefined> {
    const { requestState, inputResponses } = request.params ?? {};
    if (requestState === undefined && inputResponses === undefined) return undefined;
    const wanted = continuationOf(request, requestState);
    const index = this.#paused.findIndex(({ continuation }) => continuation === wanted);
    const asked = index === -1 ? undefined : this.#paused.splice(index, 1)[0]?.asked;
    if (!asked || (await this.#gatekeeper.stillHolds(asked, call))) return asked;
    await this.#gatekeeper.report(asked, { status: 'unknown' });
    return undefined;
  }

  async #send(asked: Asked, request: RpcRequest, exchange: Exchange): Promise<Reply | Refusal> {
    const { questions } = this.#upstream;
    const older = new Set(questions);
    const watchdog = watchCall({
      timeout_ms: timeoutOf(asked),
      waitsForPerson: () => [...questions].some((id) => !older.has(id)),
      extend: () => this.#gatekeeper.extend(asked),
    });
    const notify = (message: Message): void => {
      if (message.method === 'notifications/progress') watchdog.heardProgress();
      exchange.notify?.(message);
    };
    try {
      const signal = AbortSignal.any([exchange.signal, watchdog.signal]);
      return await this.#upstream.request(request, { ...exchange, notify, signal });
    } catch (error) {
      if (!(error instanceof Lost)) throw error;
      const status = error.reached ? 'unknown' : 'failed';
      const outcome = await this.#gatekeeper.report(asked, { status });
      const next = error.reached
        ? `The outcome of call ${asked.answer.call} is unknown. If it changes anything, check whether it did before you try again.`
        : 'Nothing has run.';
      return new Refusal(`${watchdog.cause ?? error.message} ${next}`, outcome);
    } finally {
      watchdog.stop();
    }
  }

  /** Keeps a call open if this result is not its last. Past the bound, the oldest is left to its deadline. */
  #staysOpen(asked: Asked, request: RpcRequest, { result = {} }: Reply): boolean {
    if (result.resultType === 'input_required' && isStateless(request)) {
      this.#paused.push({ continuation: continuationOf(request, result.requestState), asked });
      if (this.#paused.length > BOUNDS.open_requests) this.#paused.shift();
      return true;
    }
    const task = result.resultType === 'task' ? result.taskId : request.params?.task && fieldsOf(result.task).taskId;
    if (typeof task !== 'string') return false;
    this.#background.set(task, asked);
    if (this.#background.size > BOUNDS.open_requests) this.#background.delete(this.#background.keys().next().value);
    return true;
  }

  run(request: RpcRequest, intent: Intent, exchange: Exchange): Promise<Reply | Refusal> {
    const { rewrite, schema, isUnchanged } = intent;
    const call = { ...intent.call, traceparent: traceparentOf(request) };
    return this.#gatekeeper.inTurn(call, async () => {
      const asked = (await this.#resumed(request, call)) ?? (await this.#gatekeeper.ask(call));
      if (asked instanceof Refusal) return asked;
      const headers = isStateless(request) ? argumentHeaders(schema, asked.call.args) : undefined;
      const reply = await this.#send(asked, rewrite(asked.call), { ...exchange, headers, mayResend: isUnchanged });
      if (reply instanceof Refusal || this.#staysOpen(asked, request, reply)) return reply;
      return (await this.#gatekeeper.settle(asked, reply)) ?? reply;
    });
  }

  /** A request about one of the server's background tasks. Only those that were allowed here can be reached. */
  async follow(request: RpcRequest, exchange: Exchange): Promise<Reply | Refusal> {
    const asked = this.#background.get(request.params?.taskId);
    if (!asked) return new Refusal('No call through this connection started that task.');
    const reply = await this.#upstream.request(request, exchange);
    const { status, result, error } = reply.result ?? {};
    let last: Reply | undefined;
    if (request.method === 'tasks/result') last = reply;
    else if (result !== undefined) last = { result: fieldsOf(result) };
    else if (status === 'failed') last = { result: { isError: true, error } };
    else if (status === 'cancelled') await this.#gatekeeper.report(asked, { status: 'unknown' });
    return (last && (await this.#gatekeeper.settle(asked, last))) ?? reply;
  }

  async listBackground(request: RpcRequest, exchange: Exchange): Promise<Reply> {
    const { result, error } = await this.#upstream.request(request, exchange);
    const tasks = recordsOf(result?.tasks).filter(({ taskId }) => this.#background.has(taskId));
    return error ? { error } : { result: { ...result, tasks } };
  }

  /** Nobody will hear how the open calls end. */
  async abandon(): Promise<void> {
    await Promise.all(this.#paused.splice(0).map(({ asked }) => this.#gatekeeper.report(asked, { status: 'unknown' })));
  }
}
