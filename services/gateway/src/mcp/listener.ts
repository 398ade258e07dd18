import { hash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  isJsonContentType,
  localhostAllowedHostnames,
  readRequestBody,
  validateHostHeader,
  validateOriginHeader,
} from '@modelcontextprotocol/server';
import type { Permit } from '@permit/client';
import { readTraceparent } from '@permit/contracts';
import { Gatekeeper, type ProxyOptions } from './gatekeeper.ts';
import { HttpSessions, problem } from './http-sessions.ts';
import { BOUNDS, CODES, fieldsOf, type Message, traceparentOf, withMeta } from './messages.ts';
import { parseExact } from './numbers.ts';

export interface ListenOptions {
  host: string;
  port: number;
  /** What every request must bear. */
  token: string;
  /** Names under which clients reach it, besides `host` and those of the loopback address. */
  names: string[];
}

interface Listener {
  url: string;
  close(): Promise<void>;
}

const digest = (text: string): Buffer => hash('sha256', text, 'buffer');

/** A web page can make its own name lead here, but it cannot choose the Host and Origin that the browser sends. */
function turnAway({ headers, url }: IncomingMessage, names: string[], token: string): Response | undefined {
  if (!validateHostHeader(headers.host, names).ok || !validateOriginHeader(headers.origin, names).ok)
    return problem(403, 'This Host or Origin is not served here. See: permit mcp --allow-host');
  const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (!timingSafeEqual(digest(given), digest(token))) {
    const response = problem(401, "Send the proxy's token, as Authorization: Bearer TOKEN.");
    response.headers.set('www-authenticate', 'Bearer');
    return response;
  }
  return url?.split('?')[0] === '/mcp' ? undefined : problem(404, 'MCP is served at /mcp.');
}

/** A request's own `traceparent` comes before that of its HTTP header. */
function traced(body: unknown, header: string | undefined): unknown {
  const [message, traceparent] = [fieldsOf(body) as Message, readTraceparent(header)];
  const takesIt = traceparent && message.id !== undefined && message.method && !traceparentOf(message);
  return takesIt ? withMeta(message, { traceparent }) : body;
}

async function respond(incoming: IncomingMessage, signal: AbortSignal, sessions: HttpSessions): Promise<Response> {
  const { method = '' } = incoming;
  if (!['POST', 'GET', 'DELETE'].includes(method)) return problem(405, 'Use POST, GET or DELETE.');
  const headers = incoming.headers as Record<string, string>;
  const stream = method === 'POST' ? Readable.toWeb(incoming) : undefined;
  const init = { method, headers, signal, body: stream, duplex: 'half' } as RequestInit;
  const request = new Request('http://localhost/mcp', init);
  if (!stream) return sessions.handle(request, undefined);
  if (!isJsonContentType(headers['content-type'])) return problem(415, 'Send application/json.');
  const read = await readRequestBody(request, BOUNDS.message_bytes);
  if (read.tooLarge) return problem(413, `A message may have ${BOUNDS.message_bytes / 1024 / 1024} MiB at most.`);
  let body: unknown;
  try {
    body = parseExact(read.text);
  } catch {
    return problem(400, 'The message is not valid JSON.', CODES.parse);
  }
  return sessions.handle(request, traced(body, headers.traceparent));
}

async function write(response: Response, outgoing: ServerResponse): Promise<void> {
  outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
  await pipeline(response.body ? Readable.fromWeb(response.body as never) : Readable.from([]), outgoing);
}

/** Serves Streamable HTTP at `/mcp`. */
export async function listen(
  permit: Permit,
  options: ProxyOptions,
  { host, port, token, names }: ListenOptions,
): Promise<Listener> {
  const sessions = new HttpSessions(new Gatekeeper(permit, options));
  const hostname = host.includes(':') ? `[${host}]` : host;
  const served = [...localhostAllowedHostnames(), hostname, ...names].map((name) => name.toLowerCase());
  const server = createServer(async (incoming, outgoing) => {
    const gone = new AbortController();
    outgoing.once('close', () => gone.abort());
    const response =
      turnAway(incoming, served, token) ??
      (await respond(incoming, gone.signal, sessions).catch(({ message }: Error) =>
        problem(502, message, CODES.internal),
      ));
    await write(response, outgoing).catch(() => outgoing.destroy());
  });
  await once(server.listen(port, host), 'listening');
  return {
    url: `http://${hostname}:${(server.address() as AddressInfo).port}/mcp`,
    async close() {
      server.close().closeAllConnections();
      await sessions.close();
    },
  };
}
