// What Claude Code sends to a hook and takes from it. It gains fields with each release, so unknown ones are passed over.

import { hash, randomUUID } from 'node:crypto';
import type { Permit } from '@permit/client';
import { type Api, invalid, isRecord } from '@permit/contracts';

export interface HookEvent {
  name: string;
  session?: string;
  /** Set within a subagent. */
  agent?: string;
  /** The host runs tools without prompting, and some of its releases then pass over `ask` as well. */
  unattended: boolean;
  fields: Record<string, unknown>;
}

export interface ToolUse {
  /** The id of its call in the ledger. */
  id: string;
  tool: string;
  input: Record<string, unknown>;
  cwd?: string;
}

export interface HookOutput {
  decision?: 'block';
  reason?: string;
  hookSpecificOutput: {
    hookEventName: string;
    /** Never `allow`, which would skip the host's own prompt. */
    permissionDecision?: 'deny' | 'ask';
    permissionDecisionReason?: string;
    updatedInput?: Record<string, unknown>;
    updatedToolOutput?: unknown;
  };
}

export interface HookSetting {
  permit: Permit;
  subject: string;
  /** Records what a person approved at the host's prompt. */
  approver?: Pick<Api, 'approve'>;
  /** What a person runs to renew this card, or to give the subject one. */
  renewal(card?: string): string;
}

const optionalText = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

export function readEvent(fields: unknown): HookEvent {
  if (!isRecord(fields)) throw invalid('must be a JSON object');
  const name = optionalText(fields.hook_event_name);
  if (!name) throw invalid('is required', 'hook_event_name');
  const [session, agent] = [fields.session_id, fields.agent_id].map(optionalText);
  return { name, session, agent, unattended: fields.permission_mode === 'bypassPermissions', fields };
}

const short = (...texts: unknown[]): string => hash('sha256', JSON.stringify(texts), 'hex').slice(0, 10);

// A call's id says whose it is. So the hook keeps no state of its own, and works the same on a server.
export const sessionPrefix = (subject: string, { session }: HookEvent): string => `${short(subject, session)}.`;
export const agentPrefix = (subject: string, event: HookEvent): string =>
  `${sessionPrefix(subject, event)}${event.agent ? short(event.agent) : 'main'}.`;

export function readToolUse(subject: string, event: HookEvent): ToolUse {
  const { tool_name, tool_input: input, tool_use_id, cwd } = event.fields;
  const tool = optionalText(tool_name);
  if (!tool) throw invalid('is required', 'tool_name');
  if (!isRecord(input)) throw invalid('must be an object', 'tool_input');
  const given = optionalText(tool_use_id) ?? randomUUID();
  const id = agentPrefix(subject, event) + (/^[\w-]{1,100}$/.test(given) ? given : short(given));
  return { id, tool, input, cwd: optionalText(cwd) };
}
