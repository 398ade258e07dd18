import { randomUUID } from 'node:crypto';
import {
  classifyInboundRequest,
  isInitializeRequest,
  PerRequestHTTPServerTransport,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { Gatekeeper } from './gatekeeper.ts';
import { BOUNDS, CODES, failure, fieldsOf } from './messages.ts';
import { McpProxy } from './proxy.ts';
import { Session } from './session.ts';
import { Upstream } from './upstream.ts';

export const problem = (
  status: number,
  message: string,
  code: number = CODES.invalid,
  id: unknown = null,
  data?: unknown,
): Response => Response.json({ jsonrpc: '2.0', id, ...failure(code, message, data) }, { status });

interface Held {
  transport: WebStandardStreamableHTTPServerTransport;
  session: Session;
  end(): Promise<void>;
}

/**
 * Streamable HTTP in both of its forms. A client that shakes hands gets a session, with a server of its own.
 * Requests of the stateless revision share one server.
 */
export class HttpSessions {
  readonly #gatekeeper: Gatekeeper;
  /** The one that was used longest ago comes first. */
  readonly #held = new Map<string, Held>();
  readonly #exchanges = new Set<Session>();
  #starting = 0;
  #shared?: Promise<McpProxy>;

  constructor(gatekeeper: Gatekeeper) {
    this.#gatekeeper = gatekeeper;
  }

  async #openProxy(): Promise<McpProxy> {
    return new McpProxy(this.#gatekeeper, await Upstream.open(this.#gatekeeper.options.server));
  }

  #sharedProxy(): Promise<McpProxy> {
    if (this.#shared) return this.#shared;
    this.#shared = this.#openProxy();
    const ended = this.#shared.then(({ upstream }) => upstream.closed);
    void Promise.allSettled([ended]).then(() => {
      this.#shared = undefined;
    });
    return this.#shared;
  }

  async #begin(request: Request, parsedBody: unknown): Promise<Response> {
    if (this.#held.size + this.#starting >= BOUNDS.sessions) {
      // Many clients leave without a word. One that has not is told 404, and starts again.
      const unused = [...this.#held.values()].find(({ session }) => !session.busy);
      if (!unused) return problem(503, `There are ${BOUNDS.sessions} sessions at work, the most there may be.`);
      void unused.end();
    }
    this.#starting++;
    const proxy = await this.#openProxy().finally(() => this.#starting--);
    const id = randomUUID();
    const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    const session = new Session(transport, proxy).attach();
    const end = async (): Promise<void> => {
      if (!this.#held.delete(id)) return;
      await session.end();
      await Promise.all([transport.close(), proxy.close()]);
    };
    this.#held.set(id, { transport, session, end });
    transport.onclose = end;
    void proxy.upstream.closed.then(() => session.idle()).then(end);
    const response = await transport.handleRequest(request, { parsedBody });
    if (!response.ok) await end();
    return response;
  }

  async handle(request: Request, body: unknown): Promise<Response> {
    const header = (name: string): string | undefined => request.headers.get(name) ?? undefined;
    const route = classifyInboundRequest({
      httpMethod: request.method,
      protocolVersionHeader: header('mcp-protocol-version'),
      mcpMethodHeader: header('mcp-method'),
      mcpNameHeader: header('mcp-name'),
      body,
    });
    if (route.kind === 'reject')
      return problem(route.httpStatus, route.message, route.code, fieldsOf(body).id, route.data);
    if (route.kind === 'modern') {
      if (route.messageKind === 'notification') return new Response(null, { status: 202 });
      if (this.#exchanges.size >= BOUNDS.open_requests) return problem(503, 'Too many requests wait for an answer.');
      const transport = new PerRequestHTTPServerTransport({ classification: route.classification });
      const session = new Session(transport, await this.#sharedProxy());
      this.#exchanges.add(session);
      transport.onclose = () => void session.end().then(() => this.#exchanges.delete(session));
      await transport.start();
      return transport.handleMessage(route.message, { request });
    }

    if (isInitializeRequest(body)) return this.#begin(request, body);
    const id = header('mcp-session-id');
    if (id === undefined) return problem(400, 'Send initialize first, and then its Mcp-Session-Id.');
    const held = this.#held.get(id);
    if (!held) return problem(404, 'This session has ended. Start a new one.');
    this.#held.delete(id);
    this.#held.set(id, held);
    return held.transport.handleRequest(request, { parsedBody: body });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#held.values(), ...this.#exchanges].map((open) => open.end()));
    await (await this.#shared?.catch(() => undefined))?.close();
  }
}
