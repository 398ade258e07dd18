// A host is a coding agent that calls hooks. All that differs between hosts is behind this interface.

import type { Tool } from '@permit/contracts';

export type Fields = Record<string, unknown>;

/** `end` is the end of a session, and `prompt` is a message from the person. */
export type EventKind = 'before' | 'after' | 'stop' | 'end' | 'prompt';

/** What the hook has to say before a tool runs. With no decision, the host's own rules apply. */
export interface Reply {
  decision?: 'allow' | 'ask' | 'deny';
  reason?: string;
  /** What the tool must get in place of its input. */
  input?: Fields;
  /** Tells the person and the model of a change to the input that its result would not show. */
  notice?: string;
}

export interface Host {
  /** As in `permit hook NAME`. */
  name: string;
  title: string;
  tools: Tool[];
  events: Record<string, EventKind>;
  /** Whether an `ask` is enforced, and reaches a person. */
  asks(fields: Fields): boolean;
  /** The name of another program that has loaded this host's settings and sent this payload. */
  borrower?(fields: Fields): string | undefined;
  answer(reply: Reply): object | undefined;
  /** Keeps a tool's result from the model. */
  withhold(fields: Fields, reason: string): object;
  /** In the project. The first is where `init` puts the hook, unless a person has moved it to another. */
  settingsFiles: string[];
  /** Further fields of a hook that must block when it fails. */
  blocking: Fields;
  /** What a person must do before a new hook runs. */
  activation: string;
  /** Patterns for where the host works outside a project's folders, and for what must not change there unasked. */
  ownPaths?(folders: string[]): { paths: string[]; review_writes: string[] };
  /** Further working folders, as this host's settings spell them. `read` gives a file's settings. */
  furtherFolders?(project: string, read: (file: string) => Fields): string[];
}

/** The output that Claude Code defined, and that other hosts have taken over. */
export const toolDecision = ({ decision, reason, input, notice }: Reply): object | undefined =>
  (decision ?? input) && {
    systemMessage: notice,
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: decision,
      permissionDecisionReason: reason,
      updatedInput: input,
      additionalContext: notice,
    },
  };
