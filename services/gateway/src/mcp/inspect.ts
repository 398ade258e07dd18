import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
} from '@modelcontextprotocol/server';
import { listTools } from './definitions.ts';
import { CODES, type Fields, failure, fieldsOf } from './messages.ts';
import { Upstream } from './upstream.ts';

interface Inspected {
  server: Fields;
  tools: Fields[];
}

/** A server that is fetched on first use takes a while to start. */
const START_MS = 120_000;
const CLIENT = { name: 'permit-ledger', version: '1' };
/** Some servers list a tool only to a client that can serve it. */
const CAPABILITIES = { roots: {}, sampling: {}, elicitation: { form: {}, url: {} } };

async function introduce(upstream: Upstream): Promise<Inspected> {
  const signal = AbortSignal.timeout(START_MS);
  const params = { protocolVersion: '2025-11-25', capabilities: CAPABILITIES, clientInfo: CLIENT };
  const { result, error } = await upstream.request({ method: 'initialize', params }, { signal });
  if (result) {
    upstream.tell({ method: 'notifications/initialized' });
    // Tools that a server adds on hearing that are there once it has answered something else.
    await upstream.request({ method: 'ping' }, { signal });
    return { server: fieldsOf(result.serverInfo), tools: await listTools(upstream, {}) };
  }
  const _meta = {
    [PROTOCOL_VERSION_META_KEY]: '2026-07-28',
    [CLIENT_INFO_META_KEY]: CLIENT,
    [CLIENT_CAPABILITIES_META_KEY]: CAPABILITIES,
  };
  const found = await upstream.request({ method: 'server/discover', params: { _meta } }, { signal });
  if (!found.result) throw new Error(`The MCP server refused the connection: ${error?.message}`);
  return {
    server: fieldsOf(fieldsOf(found.result._meta)[SERVER_INFO_META_KEY]),
    tools: await listTools(upstream, { _meta }),
  };
}

/** Starts a server just long enough to learn its tools. It calls none of them. */
export async function inspect(command: string[]): Promise<Inspected> {
  const upstream = await Upstream.open(command);
  upstream.onmessage = ({ id, method }) => {
    if (id === undefined) return;
    const reply = method === 'roots/list' ? { result: { roots: [] } } : failure(CODES.unknown_method, 'Not now.');
    upstream.tell({ id, ...reply });
  };
  try {
    return await introduce(upstream);
  } finally {
    await upstream.close();
  }
}
