import { type JSONRPCMessage, SUBSCRIPTION_ID_META_KEY, type TransportSendOptions } from '@modelcontextprotocol/server';
import { jsonOf } from '@permit/contracts';
import { LineTransport } from './lines.ts';
import {
  type Exchange,
  fieldsOf,
  isStateless,
  type Message,
  metaOf,
  type Reply,
  type RpcRequest,
  withMeta,
  withParams,
} from './messages.ts';
import { type Link, linkTo } from './target.ts';

/** A request that will get no reply. */
export class Lost extends Error {
  override readonly name = 'Lost';
  /** False only if the server is known not to have acted on it. */
  readonly reached: boolean;

  constructor(message: string, reached = true) {
    super(message);
    this.reached = reached;
  }
}

interface Pending extends Exchange {
  /** The client's progress token, and the one that the server was given. */
  token: unknown;
  sent_token: unknown;
  settle(reply: Reply | Lost): void;
}

function errorInBody(text: unknown): Reply | undefined {
  const error = jsonOf<Reply>(String(text))?.error;
  return Number.isInteger(error?.code) && typeof error?.message === 'string' ? { error } : undefined;
}

function fateOf(error: unknown): Reply | Lost {
  const { data, cause } = fieldsOf(error);
  const { status, text } = fieldsOf(data);
  if (fieldsOf(cause).code === 'ECONNREFUSED') return new Lost('The MCP server refused the connection.', false);
  if (typeof status !== 'number') return new Lost('The connection to the MCP server broke.');
  const declined = status >= 400 && status < 500 && status !== 408 && status !== 409;
  return (declined && errorInBody(text)) || new Lost(`The MCP server answered with status ${status}.`, !declined);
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

  static async open(command: string[]): Promise<Upstream> {
    const upstream = new Upstream(await linkTo(command));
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

  /** Rejects only with `Lost`. */
  request(request: RpcRequest, exchange: Exchange): Promise<Reply> {
    const { signal, headers } = exchange;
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
        settle(fateOf(error)),
      );
    });
  }

  close(): Promise<void> {
    return this.#link.end();
  }
}
