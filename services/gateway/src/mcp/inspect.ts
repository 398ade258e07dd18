import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
} from '@modelcontextprotocol/server';
import { type List, listsIn } from './changes.ts';
import { listTools } from './definitions.ts';
import { Lost } from './lost.ts';
import { CODES, type Fields, failure, fieldsOf, PATIENCE } from './messages.ts';
import { isRemote, type Server } from './server.ts';
import { Upstream } from './upstream.ts';

export interface Inspected {
  info: Fields;
  tools: Fields[];
  lists: List[];
  /** It speaks HTTP with server-sent events, and not Streamable HTTP. */
  sse?: boolean;
  /** False for a server on another host. */
  onThisMachine: boolean;
}

type Introduction = Pick<Inspected, 'info' | 'tools' | 'lists'>;

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const CLIENT = { name: 'permit-ledger', version: '1' };
/** Some servers list a tool only to a client that can serve it. */
const CAPABILITIES = { roots: {}, sampling: {}, elicitation: { form: {}, url: {} } };

async function introduce(upstream: Upstream, signal: AbortSignal): Promise<Introduction> {
  const params = { protocolVersion: '2025-11-25', capabilities: CAPABILITIES, clientInfo: CLIENT };
  const { result, error } = await upstream.request({ method: 'initialize', params }, { signal });
  if (result) {
    upstream.tell({ method: 'notifications/initialized' });
    // Tools that a server adds on hearing that are there once it has answered something else.
    await upstream.request({ method: 'ping' }, { signal });
    return { info: fieldsOf(result.serverInfo), tools: await listTools(upstream, {}), lists: listsIn({ result }) };
  }
  const _meta = {
    [PROTOCOL_VERSION_META_KEY]: '2026-07-28',
    [CLIENT_INFO_META_KEY]: CLIENT,
    [CLIENT_CAPABILITIES_META_KEY]: CAPABILITIES,
  };
  const found = await upstream.request({ method: 'server/discover', params: { _meta } }, { signal });
  if (!found.result) throw new Error(`The MCP server refused the connection: ${error?.message}`);
  return {
    lists: listsIn(found),
    info: fieldsOf(fieldsOf(found.result._meta)[SERVER_INFO_META_KEY]),
    tools: await listTools(upstream, { _meta }),
  };
}

async function inspectOnce(server: Server): Promise<Inspected> {
  const { command, sse, login } = server;
  const upstream = await Upstream.open(server);
  upstream.onmessage = ({ id, method }) => {
    if (id === undefined) return;
    const reply = method === 'roots/list' ? { result: { roots: [] } } : failure(CODES.unknown_method, 'Not now.');
    upstream.tell({ id, ...reply });
  };
  try {
    const signal = AbortSignal.timeout(PATIENCE.start_ms + (login?.signIn ? PATIENCE.sign_in_ms : 0));
    const onThisMachine = !isRemote(command) || LOOPBACK.test(new URL(command[0] as string).hostname);
    return { ...(await introduce(upstream, signal)), sse, onThisMachine };
  } finally {
    await upstream.close();
  }
}

/** Starts a server just long enough to learn its tools. It calls none of them. */
export const inspect = (server: Server): Promise<Inspected> =>
  inspectOnce(server).catch((error: unknown) => {
    // This is how the standard tells a server that has only the older transport.
    if (server.sse || !(error instanceof Lost) || ![400, 404, 405].includes(error.status ?? 0)) throw error;
    return inspectOnce({ ...server, sse: true }).catch(() => Promise.reject(error));
  });
