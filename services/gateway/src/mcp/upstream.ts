import { type JSONRPCMessage, SUBSCRIPTION_ID_META_KEY, type TransportSendOptions } from '@modelcontextprotocol/server';
import { LineTransport } from './lines.ts';
import { Lost, SessionEnded } from './lost.ts';
import {
  type Exchange,
  fieldsOf,
  isStateless,
  type Message,
  metaOf,
  PATIENCE,
  type Reply,
  type RpcRequest,
  traceparentOf,
  withMeta,
  withParams,
} from './messages.ts';
import type { Link, Server } from './server.ts';
import { linkTo } from './target.ts';

interface Pending extends Exchange {
  /** The client's progress token, and the one that the server was given. */
  token: unknown;
  sent_token: unknown;
  settle(reply: Reply | Lost): void;
}

/**
 * The guarded server. Requests get ids of our own, so that a late reply can never pass for the reply to another
 * request, whatever ids its clients choose.
 */
export class Upstream {
  /** Hears what belongs to no request in particular. */
  onmessage?: (message: Message) => void;
  ontoolschanged?: () => void;
  /** The server's own requests that the client has yet to answer. */
  readonly questions = new Set<unknown>();
  readonly closed: Promise<void>;
  readonly #link: Link;
  readonly #pending = new Map<unknown, Pending>();
  /** The requests that made the session what it is, beginning with `initialize`. A new session gets them again. */
  readonly #setup = new Map<string, RpcRequest>();
  /** The newest attempt at a new session, and whether it is still under way. */
  #renewal?: Promise<void>;
  #renewing = false;
  #last_id = 0;
  #open = true;
  /** Over HTTP, a request could overtake the notification before it. */
  #told: Promise<unknown> = Promise.resolve();

  private constructor(link: Link) {
    this.#link = link;
    const { transport } = link;
    transport.onmessage = (message) => this.#receive(message as Message);
    if (transport instanceof LineTransport) {
      transport.onunreadable = ({ id, error }) =>
        this.#pending.get(id)?.settle(new Lost(`The MCP server's answer could not be read. ${error?.message}`));
    }
    this.closed = new Promise((resolve) => {
      transport.onclose = () => {
        this.#open = false;
        for (const { settle } of this.#pending.values()) settle(new Lost('The MCP server has ended.'));
        resolve();
      };
    });
  }

  static async open(server: Server): Promise<Upstream> {
    const upstream = new Upstream(await linkTo(server));
    await upstream.#link.transport.start();
    return upstream;
  }

  #send(message: Message, options?: TransportSendOptions): Promise<void> {
    return this.#told.then(() => this.#link.transport.send({ ...message, jsonrpc: '2.0' } as JSONRPCMessage, options));
  }

  /** Sends a notification, or a reply to the server's own request. */
  tell(message: Message): void {
    const sent = this.#send(message).catch(() => {});
    if (message.method === 'notifications/initialized' && this.#link.transport.hasPerRequestStream) this.#told = sent;
  }

  #receive(message: Message): void {
    const { id, method, params } = message;
    if (method === undefined) {
      this.#pending.get(id)?.settle(message.error ? { error: message.error } : { result: message.result });
      return;
    }
    if (id !== undefined) this.questions.add(id);
    if (method === 'notifications/cancelled') this.questions.delete(params?.requestId);
    if (method === 'notifications/tools/list_changed') this.ontoolschanged?.();

    const waiting = [...this.#pending.values()].filter(({ notify }) => notify);
    const subscription = metaOf(message)[SUBSCRIPTION_ID_META_KEY];
    const progressing =
      method === 'notifications/progress' && waiting.find((one) => one.sent_token === params?.progressToken);
    if (subscription !== undefined) {
      const listener = this.#pending.get(subscription);
      listener?.notify?.(withMeta(message, { [SUBSCRIPTION_ID_META_KEY]: listener.id }));
    } else if (progressing) {
      progressing.notify?.(withParams(message, { progressToken: progressing.token }));
    } else {
      // Nothing on the wire says which request this is about, unless there is only one.
      (waiting.length === 1 && method !== 'notifications/progress' ? waiting[0]?.notify : this.onmessage)?.(message);
    }
  }

  #remember(request: RpcRequest): void {
    const { method, params } = request;
    if (method === 'initialize' || method === 'logging/setLevel') this.#setup.set(method, request);
    if (method === 'resources/subscribe') this.#setup.set(`resource ${params?.uri}`, request);
    if (method === 'resources/unsubscribe') this.#setup.delete(`resource ${params?.uri}`);
  }

  async #newSession(): Promise<void> {
    this.questions.clear();
    for (const request of this.#setup.values()) {
      const { error } = await this.#requestOnce(request, { signal: AbortSignal.timeout(PATIENCE.reply_ms) });
      if (request.method !== 'initialize') continue;
      if (error) throw new Error(error.message);
      this.tell({ method: 'notifications/initialized' });
    }
    // It may have restarted as another release.
    this.ontoolschanged?.();
    this.onmessage?.({ method: 'notifications/tools/list_changed' });
  }

  /** Rejects only with `Lost`. A request is sent again only if the server refused it for its session, and only once. */
  async request(request: RpcRequest, exchange: Exchange): Promise<Reply> {
    const renewal = this.#renewal;
    if (this.#renewing) await renewal?.catch(() => {});
    const reply = await this.#requestOnce(request, exchange).catch(async (lost: Lost) => {
      if (!(lost instanceof SessionEnded) || !this.#setup.has('initialize')) throw lost;
      if (this.#renewal === renewal) {
        this.#renewing = true;
        this.#renewal = this.#newSession().finally(() => {
          this.#renewing = false;
        });
      }
      try {
        await this.#renewal;
        if (exchange.mayResend && !(await exchange.mayResend())) throw new Error('It has changed this tool since.');
      } catch (error) {
        throw new Lost(`${lost.message} ${(error as Error).message}`, false);
      }
      return this.#requestOnce(request, exchange);
    });
    if (reply.result) this.#remember(request);
    return reply;
  }

  #requestOnce(request: RpcRequest, exchange: Exchange): Promise<Reply> {
    const { signal } = exchange;
    const traceparent = traceparentOf(request);
    const headers = traceparent ? { ...exchange.headers, traceparent } : exchange.headers;
    const { transport } = this.#link;
    if (!this.#open) return Promise.reject(new Lost('The MCP server has ended.', false));
    if (signal.aborted) return Promise.reject(new Lost('The request was cancelled.', false));
    const id = ++this.#last_id;
    const token = metaOf(request).progressToken;
    // Two clients that share a server may choose the same token.
    const taken = token !== undefined && [...this.#pending.values()].some(({ sent_token }) => sent_token === token);
    const sent_token = taken ? `permit-${id}` : token;

    return new Promise((resolve, reject) => {
      const settle = (reply: Reply | Lost): void => {
        this.#pending.delete(id);
        signal.removeEventListener('abort', cancel);
        if (reply instanceof Lost) {
          reject(reply);
          return;
        }
        const version = request.method === 'initialize' && reply.result?.protocolVersion;
        if (typeof version === 'string') transport.setProtocolVersion?.(version);
        resolve(reply);
      };
      const cancel = (): void => {
        // In the stateless revision over HTTP, to close the request's stream is to cancel it.
        if (!(transport.hasPerRequestStream && isStateless(request))) {
          const given = signal.reason instanceof Error ? {} : fieldsOf(signal.reason);
          this.tell({ method: 'notifications/cancelled', params: { ...given, requestId: id } });
        }
        const timedOut = fieldsOf(signal.reason).name === 'TimeoutError';
        settle(new Lost(timedOut ? 'The MCP server did not answer in time.' : 'The request was cancelled.'));
      };
      signal.addEventListener('abort', cancel);
      this.#pending.set(id, { ...exchange, token, sent_token, settle });
      const onRequestStreamEnd = (): void => settle(new Lost('The MCP server hung up before it answered.'));
      const message = { ...(taken ? withMeta(request, { progressToken: sent_token }) : request), id };
      this.#send(message, { requestSignal: signal, headers, onRequestStreamEnd }).catch((error: unknown) =>
        settle(this.#link.fateOf(error)),
      );
    });
  }

  close(): Promise<void> {
    return this.#link.end();
  }
}
