import { hash } from 'node:crypto';
import { DELEGATION_ISSUER, DELEGATION_TYPE, type Delegation, PERIODS } from '@permit/contracts';
import type { NodeParts } from '../tenant.ts';

export interface DestinationRequest {
  method: string;
  url: string;
  body?: string;
  claims: Pick<Delegation, 'use' | 'tenant' | 'sub' | 'effect' | 'tool' | 'call' | 'task' | 'targets'>;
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

async function readBounded({ body }: Response, most_bytes: number): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > most_bytes) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** One request with a delegated token. It follows no redirect, and gives nothing if no answer came in time. */
export async function askDestination(
  node: NodeParts,
  request: DestinationRequest,
): Promise<DestinationReply | undefined> {
  const { method, url, body, claims } = request;
  const headers = {
    authorization: `Bearer ${await delegate(node, request)}`,
    accept: 'application/json',
    ...(body !== undefined && { 'content-type': 'application/json' }),
    // A header carries only ASCII. Most ids are the same once escaped.
    ...(claims.use === 'run' && { 'idempotency-key': encodeURI(claims.call ?? '') }),
  };
  const signal = AbortSignal.timeout(request.timeout_ms);
  const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' }).catch(() => undefined);
  return (
    response && {
      status: response.status,
      text: await readBounded(response, request.most_bytes).catch(() => undefined),
    }
  );
}

export const isSuccess = ({ status }: DestinationReply): boolean => status >= 200 && status < 300;

export function jsonOf(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}
