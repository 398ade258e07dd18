// What a host sends to a hook. It gains fields with each release, so unknown ones are passed over.

import { hash, randomUUID } from 'node:crypto';
import type { Permit } from '@permit/client';
import { type Answer, type Api, invalid, isRecord, own } from '@permit/contracts';
import type { EventKind, Fields, Host } from './host.ts';

export interface HookEvent {
  kind: EventKind;
  session?: string;
  /** Set within a subagent. */
  agent?: string;
  /** An `ask` would reach nobody, or would not be enforced. */
  unattended: boolean;
  fields: Fields;
}

export interface ToolUse {
  /** The id of its call in the ledger. */
  id: string;
  tool: string;
  input: Fields;
  cwd?: string;
  session?: string;
}

export interface HookSetting {
  host: Host;
  permit: Permit;
  subject: string;
  project?: string;
  /** Answer `allow` for what the cards cover, so that the host does not prompt for it. */
  allows?: boolean;
  /** The entries that the project adds to the table of programs. */
  programs?(): unknown;
  /** Records what a person approved at the host's prompt, for a card that does not let the executor do so. */
  approver?: Pick<Api, 'approve'>;
  /** Grants afresh the project's cards that have ended by time. Only a local ledger can. */
  renew?(): Promise<unknown>;
  /** How a card that has run out is renewed, or how the subject gets one. */
  renewal(refusal: Pick<Answer, 'reason' | 'card'>): string;
  /** What a person runs to approve a call in the ledger. */
  approval(call: string): string;
}

const optionalText = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

/** Nothing for an event that the hook has no part in. */
export function readEvent(host: Host, fields: unknown): HookEvent | undefined {
  if (!isRecord(fields)) throw invalid('must be a JSON object');
  const name = optionalText(fields.hook_event_name);
  const borrower = host.borrower?.(fields);
  // Its tools and arguments have other names, and it may not enforce an `ask`. Half a judgement would mislead.
  if (borrower && /^(pretooluse|before(tool|shell|mcp|read)|$)/i.test(name ?? '')) {
    throw new Error(
      `${borrower} has loaded the hook of ${host.title}, which cannot judge its calls. Turn the hook off in ${borrower}`,
    );
  }
  if (!name) throw invalid('is required', 'hook_event_name');
  const kind = own(host.events, name);
  const [session, agent] = [fields.session_id, fields.agent_id].map(optionalText);
  return kind && !borrower ? { kind, session, agent, unattended: !host.asks(fields), fields } : undefined;
}

const short = (...texts: unknown[]): string => hash('sha256', JSON.stringify(texts), 'hex').slice(0, 10);

// A call's id says whose it is. So the hook keeps no state of its own, and works the same on a server.
export const sessionPrefix = (subject: string, { session }: HookEvent): string => `${short(subject, session)}.`;
export const agentPrefix = (subject: string, event: HookEvent): string =>
  `${sessionPrefix(subject, event)}${event.agent ? short(event.agent) : 'main'}.`;

const asName = (given: string): string => (/^[\w-]{1,100}$/.test(given) ? given : short(given));

export function readToolUse(subject: string, event: HookEvent): ToolUse {
  const { tool_name, tool_input: input, tool_use_id, cwd } = event.fields;
  const tool = optionalText(tool_name);
  if (!tool) throw invalid('is required', 'tool_name');
  if (!isRecord(input)) throw invalid('must be an object', 'tool_input');
  const given = optionalText(tool_use_id) ?? randomUUID();
  const id = agentPrefix(subject, event) + asName(given);
  return { id, tool, input, cwd: optionalText(cwd), session: event.session && asName(event.session) };
}
