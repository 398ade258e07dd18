// A server that is reached by URL.

import {
  type FetchLike,
  type JSONRPCMessage,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type StreamableHTTPClientTransportOptions,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { jsonOf } from '@permit/contracts';
import { Lost, SessionEnded } from './lost.ts';
import { BOUNDS, fieldsOf, type Message, type Reply } from './messages.ts';
import { OAuthLogin } from './oauth.ts';
import { grace, type Link, type Server } from './server.ts';

/** Breaks off a body, or one event of a stream, that is larger than a message may be. */
function bounded(response: Response): Response {
  if (!response.body) return response;
  const isStream = response.headers.get('content-type')?.startsWith('text/event-stream');
  let bytes = 0;
  let last = '';
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      last = isStream ? last.slice(-3) + Buffer.from(chunk).toString('latin1') : '';
      bytes = /\n\r?\n/.test(last) ? 0 : bytes + chunk.length;
      if (bytes > BOUNDS.message_bytes) controller.error(new Error('The message is too large.'));
      else controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}

const boundedFetch: FetchLike = async (url, init) => bounded(await fetch(url, init));

function headersOf({ headers = {} }: Server): Headers {
  const all = new Headers();
  for (const [name, value] of Object.entries(headers)) {
    try {
      all.set(name, value);
    } catch {
      // The error of `Headers` would quote the value.
      throw new Error(`The header ${name} cannot be sent: it has a line break, or a character outside Latin-1.`);
    }
  }
  return all;
}

/** HTTP with server-sent events, from before revision 2025-03-26. Its session is its one stream. */
class SseTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  readonly #open: () => SSEClientTransport;
  /** What to tell each request that waits on the stream, if it breaks. */
  readonly #waiting = new Map<unknown, (() => void) | undefined>();
  #stream?: SSEClientTransport;

  constructor(open: () => SSEClientTransport) {
    this.#open = open;
  }

  async start(): Promise<void> {}

  async #connect(): Promise<void> {
    const stream = this.#open();
    stream.onmessage = (message) => {
      if (!('method' in message)) this.#waiting.delete(message.id);
      this.onmessage?.(message);
    };
    stream.onerror = (error) => {
      if (!(error instanceof SseError)) return;
      void stream.close();
      if (this.#stream !== stream) return;
      this.#stream = undefined;
      for (const broke of this.#waiting.values()) broke?.();
      this.#waiting.clear();
    };
    await stream.start().catch((error: unknown) => {
      if (!(error instanceof SseError)) throw error;
      throw new Lost(`The MCP server opened no stream of events${error.code ? `: status ${error.code}` : ''}.`, false);
    });
    await this.#stream?.close();
    this.#stream = stream;
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    const { id, method, params } = message as Message;
    if (method === 'initialize') await this.#connect();
    if (!this.#stream) throw new SessionEnded();
    if (method === 'notifications/cancelled') this.#waiting.delete(params?.requestId);
    if (method !== undefined && id !== undefined) this.#waiting.set(id, options?.onRequestStreamEnd);
    await this.#stream.send(message);
  }

  setProtocolVersion(version: string): void {
    this.#stream?.setProtocolVersion(version);
  }

  async close(): Promise<void> {
    await this.#stream?.close();
    this.onclose?.();
  }
}

function errorInBody(text: unknown): Reply | undefined {
  const error = jsonOf<Reply>(String(text))?.error;
  return Number.isInteger(error?.code) && typeof error?.message === 'string' ? { error } : undefined;
}

/** What a failure to send means for the request. */
function fateOf(error: unknown, hasSession: boolean): Reply | Lost {
  if (error instanceof Lost) return error;
  const { name, data, cause, requiredScope = '' } = fieldsOf(error);
  const { status, text } = fieldsOf(data);
  if (name === 'InsufficientScopeError')
    return new Lost(`The MCP server wants a sign-in with more scope: ${requiredScope}. See: permit mcp-login`, false);
  if (fieldsOf(cause).code === 'ECONNREFUSED') return new Lost('The MCP server refused the connection.', false);
  if (typeof status !== 'number') return new Lost('The connection to the MCP server broke.');
  // The standard says 404. Servers that follow the SDK's examples answer 400.
  if (hasSession && (status === 404 || (status === 400 && /session|not initialized/i.test(String(text)))))
    return new SessionEnded();
  const declined = status >= 400 && status < 500 && status !== 408 && status !== 409;
  return (
    (declined && errorInBody(text)) || new Lost(`The MCP server answered with status ${status}.`, !declined, status)
  );
}

export function reachUrl(url: URL, server: Server): Link {
  if (url.username || url.password)
    throw new Error("Give the MCP server's token in PERMIT_UPSTREAM_TOKEN, not in its URL.");
  const headers = headersOf(server);
  const options: StreamableHTTPClientTransportOptions = {
    fetch: boundedFetch,
    requestInit: { headers },
    authProvider:
      server.login && !headers.has('authorization') ? new OAuthLogin(url, server.login, boundedFetch) : undefined,
  };
  if (server.sse) {
    const transport = new SseTransport(() => new SSEClientTransport(url, options));
    return { transport, fateOf: (error) => fateOf(error, false), end: () => transport.close() };
  }
  const transport = new StreamableHTTPClientTransport(url, options);
  const end = async (): Promise<void> => {
    await Promise.race([transport.terminateSession().catch(() => {}), grace()]);
    await transport.close();
  };
  return { transport, fateOf: (error) => fateOf(error, transport.sessionId !== undefined), end };
}
