// JSON-RPC as the proxy sees it. Fields that it has no use for are carried along unread.

import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/server';
import { isRecord, readTraceparent } from '@permit/contracts';

export const BOUNDS = {
  message_bytes: 10 * 1024 * 1024,
  /** Requests that wait for an answer, and calls that wait to be continued. */
  open_requests: 1000,
  list_pages: 100,
  sessions: 32,
} as const;

/** How long the proxy waits for the requests that it makes itself. */
export const PATIENCE = {
  /** A server that is fetched on first use takes a while to start. */
  start_ms: 120_000,
  reply_ms: 30_000,
  sign_in_ms: 300_000,
} as const;

export const CODES = {
  parse: -32700,
  invalid: -32600,
  unknown_method: -32601,
  internal: -32603,
  refused: -31403,
} as const;

export type Fields = Record<string, unknown>;
export type RequestId = string | number;

export interface Reply {
  result?: Fields;
  error?: { code: number; message: string; data?: unknown };
}

export interface Message extends Reply {
  id?: RequestId;
  method?: string;
  params?: Fields;
}

export interface RpcRequest {
  method: string;
  params?: Fields;
}

/** The way back to whoever sent a request. */
export interface Exchange {
  /** Its reason may be the parameters of the client's own cancellation. */
  signal: AbortSignal;
  /** For what belongs to this request and is not its reply, such as progress. */
  notify?(message: Message): void;
  /** The id under which the client knows the request. */
  id?: RequestId;
  headers?: Record<string, string>;
  /** Whether the request may go to a new session, after the server refused it for its old one. */
  mayResend?(): Promise<boolean>;
}

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});
export const recordsOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : []);
export const metaOf = ({ params }: Message): Fields => fieldsOf(params?._meta);

export const withParams = <Sent extends Message>(message: Sent, params: Fields): Sent => ({
  ...message,
  params: { ...message.params, ...params },
});

export const withMeta = <Sent extends Message>(message: Sent, meta: Fields): Sent =>
  withParams(message, { _meta: { ...metaOf(message), ...meta } });

/** From revision 2026-07-28 on there is no handshake, and each request says who sends it. */
export const isStateless = (message: Message): boolean => PROTOCOL_VERSION_META_KEY in metaOf(message);

/** Parameters for a request of our own, in the revision of the client's. */
export function envelopeOf(request: RpcRequest): Fields {
  if (!isStateless(request)) return {};
  const keys = [PROTOCOL_VERSION_META_KEY, CLIENT_INFO_META_KEY, CLIENT_CAPABILITIES_META_KEY];
  return { _meta: Object.fromEntries(keys.map((key) => [key, metaOf(request)[key]])) };
}

export const resultFor = (request: RpcRequest, result: Fields): Reply => ({
  result: isStateless(request) ? { ...result, resultType: 'complete' } : result,
});

/** A client that kept a result could use it after the right to it has ended, or give it to another subject. */
export const uncached = (reply: Reply): Reply =>
  reply.result && ('ttlMs' in reply.result || 'cacheScope' in reply.result)
    ? { result: { ...reply.result, ttlMs: 0, cacheScope: 'private' } }
    : reply;

export const traceparentOf = (message: Message): string | undefined => readTraceparent(metaOf(message).traceparent);

export const failure = (code: number, message: string, data?: unknown): Reply => ({ error: { code, message, data } });
