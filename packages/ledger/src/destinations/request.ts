import { hash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { DELEGATION_ISSUER, DELEGATION_TYPE, type Delegation, type Facts, PERIODS } from '@permit/contracts';
import type { NodeParts } from '@permit/engine';

interface DestinationRequest {
  method: string;
  url: string;
  body?: string;
  /** The call that it is made for. Precondition: that has a subject and an effect. */
  facts: Facts;
  traceparent?: string;
  claims: Pick<Delegation, 'use' | 'tenant' | 'call' | 'task' | 'targets'>;
  timeout_ms: number;
  most_bytes: number;
  /** The token ends then, if that is sooner than usual. */
  valid_until_ms?: number;
}

export interface DestinationReply {
  status: number;
  /** Absent if the body was too large, or broke off. */
  text?: string;
}

async function delegate({ keyring, runtime }: NodeParts, request: DestinationRequest): Promise<string> {
  const { SignJWT } = await import('jose/jwt/sign');
  const { origin, pathname, search } = new URL(request.url);
  const iat = Math.floor(runtime.now() / 1000);
  const claims: Delegation = {
    ...request.claims,
    sub: request.facts.subject as string,
    effect: request.facts.effect as string,
    tool: request.facts.tool,
    iss: DELEGATION_ISSUER,
    aud: origin,
    iat,
    exp: Math.min(iat + PERIODS.delegated_token_ms / 1000, Math.ceil((request.valid_until_ms ?? Infinity) / 1000)),
    method: request.method,
    path: pathname + search,
    body_sha256: hash('sha256', request.body ?? '', 'hex'),
  };
  const { id, privateKey } = keyring.signer;
  return new SignJWT({ ...claims })
    .setProtectedHeader({ alg: 'EdDSA', kid: id, typ: DELEGATION_TYPE })
    .sign(privateKey);
}

async function readBounded(response: IncomingMessage, most_bytes: number): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > most_bytes) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** What a header cannot carry. */
export const NOT_ASCII = /[^ -~]+/g;

/**
 * One request with a delegated token. It follows no redirect, and gives nothing if no answer came in time. It does
 * without `fetch`, which repeats a request after a 421, and gives up after five minutes whatever the tool's timeout.
 */
export async function askDestination(
  node: NodeParts,
  request: DestinationRequest,
): Promise<DestinationReply | undefined> {
  const { method, body, claims, traceparent } = request;
  const url = new URL(request.url);
  const http = await (url.protocol === 'https:' ? import('node:https') : import('node:http'));
  const headers = {
    authorization: `Bearer ${await delegate(node, request)}`,
    accept: 'application/json',
    'accept-encoding': 'identity',
    'user-agent': DELEGATION_ISSUER,
    ...(body !== undefined && { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) }),
    ...(traceparent && { traceparent }),
    ...(claims.use === 'run' && { 'idempotency-key': claims.call?.replace(NOT_ASCII, encodeURIComponent) }),
  };
  const outgoing = http.request(url, { method, headers });
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    outgoing.destroy();
  }, request.timeout_ms);
  try {
    const response = await new Promise<IncomingMessage | undefined>((resolve) => {
      const giveUp = (): void => resolve(undefined);
      outgoing.on('response', resolve).on('error', giveUp).on('close', giveUp).end(body);
    });
    const text = response && (await readBounded(response, request.most_bytes).catch(() => undefined));
    // A body that ends with its connection looks whole when the timer cuts it.
    return response && { status: response.statusCode as number, text: late ? undefined : text };
  } finally {
    clearTimeout(timer);
  }
}

export const isSuccess = ({ status }: DestinationReply): boolean => status >= 200 && status < 300;
