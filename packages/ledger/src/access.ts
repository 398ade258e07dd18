import { userInfo } from 'node:os';
import { type KeyKind, Problem } from '@permit/contracts';
import { type CallRow, keyState, type View } from '@permit/core';
import { isSentBy } from '@permit/history';

/** Who asks, and what they may do. */
export interface Access {
  tenant: string;
  /** The name that events carry. */
  actor: string;
  /** The name under which its calls are recorded, where that differs. */
  sender?: string;
  kinds: readonly KeyKind[];
  /** An agent's subject, or the person behind an approver. */
  subject?: string;
  /** The tools that a reporter speaks for. */
  tools?: readonly string[];
  /** The groups that an approver is in. */
  groups?: readonly string[];
  /** The event that made its key. What was sent under the same name before that is somebody else's. */
  since_seq?: number;
}

/** A genuine key, which may since have been revoked. */
export interface KeyCredential {
  tenant: string;
  key: string;
  fingerprint: string;
}

export type Credential = Access | KeyCredential;

export const holds = ({ kinds }: Access, ...wanted: KeyKind[]): boolean =>
  kinds.some((kind) => kind === 'admin' || wanted.includes(kind));

export const senderOf = (access: Access): string => access.sender ?? access.actor;

/** Whether this credential sent the attempt that opened or started the call. */
export const hasStarted = (access: Access, { by, seq, started_seq = seq }: CallRow): boolean =>
  by === senderOf(access) && started_seq > (access.since_seq ?? 0);

/** Whether this credential sent the call, first or while it was under review. */
export const hasSent = (access: Access, call: CallRow): boolean =>
  isSentBy({ sender: senderOf(access), since_seq: access.since_seq }, call);

function resolve(view: View, credential: Credential, now_ms: number): Access {
  if ('actor' in credential) return credential;
  const row = view.get('keys', credential.key);
  if (row?.state !== 'live' || row.key.fingerprint !== credential.fingerprint) {
    throw new Problem('unauthenticated', 'This key was revoked, or is not known here. Use another.');
  }
  if (keyState(view, row, now_ms) === 'expired')
    throw new Problem('unauthenticated', `This key expired at ${row.key.expires_at}. Use another.`);
  const { name, kind, subject, tools, groups } = row.key;
  return { tenant: credential.tenant, actor: `key:${name}`, kinds: [kind], subject, tools, groups, since_seq: row.seq };
}

/** It runs in the transaction that it guards, so a key's revoke is in order with everything else. */
export function authorize(view: View, credential: Credential, wanted: readonly KeyKind[], now_ms: number): Access {
  const access = resolve(view, credential, now_ms);
  if (holds(access, ...wanted)) return access;
  throw new Problem('forbidden', `This needs a key of kind ${wanted.join(' or ')}, not ${access.kinds.join(' and ')}.`);
}

let userName: string | undefined;

function login(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return String(process.getuid?.());
  }
}

/**
 * Whoever can write the data folder is an administrator. Their programs send calls under another name than the one
 * that they approve with, so that a person can approve what an agent on their own machine asks.
 */
export function localAccess(tenant: string): Access {
  userName ??= login();
  return { tenant, actor: `local:${userName}`, sender: `process:${userName}`, kinds: ['admin'] };
}
