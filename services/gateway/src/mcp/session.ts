import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/server';
import { listChanged } from './changes.ts';
import { BOUNDS, CODES, failure, type Message, type RequestId, type RpcRequest } from './messages.ts';
import type { McpProxy } from './proxy.ts';

/** One client's messages, on their way to and from a proxy. */
export class Session {
  readonly #transport: Transport;
  readonly #proxy: McpProxy;
  readonly #cancels = new Map<unknown, AbortController>();
  readonly #working = new Set<Promise<void>>();
  #stopListening?: () => void;

  constructor(transport: Transport, proxy: McpProxy) {
    this.#transport = transport;
    this.#proxy = proxy;
    transport.onmessage = (message) => this.#receive(message as Message);
  }

  /** For a client that has the server to itself, and so hears all that the server says. */
  attach(): this {
    const { upstream, changes } = this.#proxy;
    upstream.onmessage = (message) => this.#pass(message);
    this.#stopListening = changes.listen((list) => {
      if (this.#proxy.announced.includes(list)) void this.send(listChanged(list));
    });
    return this;
  }

  /** A client that has gone away misses it. */
  async send(message: Message, relatedRequestId?: RequestId): Promise<void> {
    await this.#transport.send({ jsonrpc: '2.0', ...message } as JSONRPCMessage, { relatedRequestId }).catch(() => {});
  }

  #pass(message: Message, related?: RequestId): void {
    // With no roots to take, the filesystem server keeps the folders that it was given.
    if (message.method === 'roots/list' && this.#proxy.keepsFolders)
      this.#receive({ id: message.id, result: { roots: [] } });
    else void this.send(message, related);
  }

  #receive(message: Message): void {
    const { id, method, params } = message;
    const { upstream } = this.#proxy;
    if (method === undefined) {
      if (upstream.questions.delete(id)) upstream.tell(message);
    } else if (id !== undefined) {
      const work = this.#answer(id, { method, params }).finally(() => this.#working.delete(work));
      this.#working.add(work);
    } else if (method === 'notifications/cancelled') {
      this.#cancels.get(params?.requestId)?.abort(params);
    } else if (method.startsWith('notifications/')) {
      // Any other message without an id could be a call that nobody decided.
      upstream.tell(message);
    }
  }

  async #answer(id: RequestId, request: RpcRequest): Promise<void> {
    if (this.#cancels.has(id) || this.#working.size >= BOUNDS.open_requests) {
      const why = `Requests that wait for an answer need different ids, and may be ${BOUNDS.open_requests} at most.`;
      return this.send({ id, ...failure(CODES.invalid, why) });
    }
    const cancel = new AbortController();
    this.#cancels.set(id, cancel);
    const notify = (message: Message): void => this.#pass(message, id);
    const reply = await this.#proxy.answer(request, { id, signal: cancel.signal, notify });
    this.#cancels.delete(id);
    if (!cancel.signal.aborted) await this.send({ id, ...reply });
  }

  get busy(): boolean {
    return this.#working.size > 0;
  }

  /** Resolves when every request so far has been answered. */
  async idle(): Promise<void> {
    await Promise.all(this.#working);
  }

  /** Cancels what is under way, and waits until its outcomes are recorded. */
  async end(): Promise<void> {
    this.#stopListening?.();
    this.#transport.onmessage = undefined;
    for (const cancel of this.#cancels.values()) cancel.abort({ reason: 'The client has gone.' });
    await this.idle();
  }
}
