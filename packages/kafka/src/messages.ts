import { createHash, type KeyObject, sign, verify } from 'node:crypto';
import type { ProblemCode } from '@permit/contracts';
import type { IHeaders } from 'kafkajs';

export const TYPES = {
  intent: 'permit.intent.v1',
  run: 'permit.run.v1',
  question: 'permit.question.v1',
  receipt: 'permit.receipt.v1',
  decision: 'permit.decision.v1',
  reply: 'permit.reply.v1',
  event: 'permit.event.v1',
  rejected: 'permit.rejected.v1',
  position: 'permit.position.v1',
} as const;

/** Of every event that the ledger publishes. */
export const SOURCE = 'urn:permit:ledger';

export interface CloudEvent<Data = unknown> {
  type: string;
  id: string;
  source: string;
  time?: string;
  /** Kafka's key says the same, but is not signed. */
  tenant?: string;
  /** On an answer: the name of the key that asked. */
  sender?: string;
  /** On a receipt: its sender waits for a reply. */
  reply?: boolean;
  data: Data;
}

/** Where a message lies. An offset may not fit a number. */
export interface Place {
  topic: string;
  partition: number;
  offset: string;
}

export interface Outgoing {
  topic: string;
  key: string | null;
  /** By default it follows from the key, as in Kafka's own client. */
  partition?: number;
  value: Buffer;
  headers: Record<string, string>;
}

export interface MessageSigner {
  id: string;
  privateKey: KeyObject;
}

/**
 * The deployment's key also signs checkpoints, which begin `{"hash"`, and JWTs, which have no brace. What is signed
 * here always begins `{"specversion"`, so it can pass for neither.
 */
export function signed(signer: MessageSigner, topic: string, key: string | null, event: CloudEvent): Outgoing {
  const value = Buffer.from(JSON.stringify({ specversion: '1.0', datacontenttype: 'application/json', ...event }));
  const headers = {
    'content-type': 'application/cloudevents+json',
    'permit-key': signer.id,
    'permit-signature': sign(null, value, signer.privateKey).toString('base64'),
  };
  return { topic, key, value, headers };
}

export interface Signed {
  key: string;
  signature: Buffer;
  value: Buffer;
}

/** Nothing if the value or a header is missing, or a header is repeated. */
export function signatureOf({ value, headers }: { value: Buffer | null; headers?: IHeaders }): Signed | undefined {
  const [key, signature] = [headers?.['permit-key'], headers?.['permit-signature']];
  if (!value || !Buffer.isBuffer(key) || !Buffer.isBuffer(signature)) return undefined;
  return { key: key.toString(), signature: Buffer.from(signature.toString(), 'base64'), value };
}

/** It verifies off the main thread, so that a flood of messages does not delay heartbeats. */
export const isSignedBy = ({ value, signature }: Signed, key: KeyObject): Promise<boolean> =>
  new Promise((resolve) => verify(null, value, key, signature, (error, valid) => resolve(!error && valid)));

/** The event, if one of a deployment's keys signed it. */
export function openOwn(
  message: { value: Buffer | null; headers?: IHeaders },
  keys: (id: string) => KeyObject | undefined,
): CloudEvent | undefined {
  const parts = signatureOf(message);
  const key = parts && keys(parts.key);
  if (!parts || !key || !verify(null, parts.value, key, parts.signature)) return undefined;
  const text = parts.value.toString();
  return text.startsWith('{"specversion"') ? (JSON.parse(text) as CloudEvent) : undefined;
}

/** Lets a sender know its own message in a dead letter. With the signature in it, it gives no content away. */
export const fingerprintOf = (topic: string, tenant: string, { key, signature, value }: Signed): string =>
  createHash('sha256')
    .update(JSON.stringify([topic, tenant, key, signature.toString('base64')]))
    .update(value)
    .digest('hex');

export interface Rejection extends Place {
  /** With a batch that could not be read: all of its messages, from this offset to `offset`, are refused. */
  first_offset?: string;
  reason: ProblemCode;
  message: string;
  fingerprint?: string;
}
