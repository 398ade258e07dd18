import { afterTool } from './after.ts';
import { beforeTool } from './before.ts';
import type { EventKind, Host } from './host.ts';
import { claudeCode } from './hosts/claude-code.ts';
import { codex } from './hosts/codex.ts';
import type { HookEvent, HookSetting } from './protocol.ts';
import { closeOpenCalls } from './stop.ts';

export { BUILT_IN_TOOLS, CLAUDE_CODE_TOOLS, SESSION_TOOLS, UNLISTED } from './catalog.ts';
export { commandsOf, effectsOf } from './command.ts';
export { isTracked } from './git.ts';
export type { EventKind, Host } from './host.ts';
export { permissionList } from './hosts/claude-code.ts';
export { type HookSetting, readEvent } from './protocol.ts';
export { Table } from './shell/table.ts';
export { worktreesOf } from './worktrees.ts';

export const HOSTS: Record<string, Host> = { [claudeCode.name]: claudeCode, [codex.name]: codex };

/** A host also sends prompts that a timer or another agent wrote. Those show nobody to be there. */
async function renewCards(
  { renew }: HookSetting,
  { agent, fields: { source = 'user' } }: HookEvent,
): Promise<undefined> {
  if (!agent && (source === 'user' || source === 'sdk')) await renew?.();
}

const HANDLERS: Record<EventKind, (setting: HookSetting, event: HookEvent) => Promise<object | undefined>> = {
  before: beforeTool,
  after: afterTool,
  prompt: renewCards,
  stop: closeOpenCalls,
  end: closeOpenCalls,
};

/** Gives what the hook should print. */
export const handle = (setting: HookSetting, event: HookEvent): Promise<object | undefined> =>
  HANDLERS[event.kind](setting, event);

/** Blocking any other event would keep the person from writing, or the agent from stopping, for as long as a failure lasts. */
export const concernsTool = (kind: EventKind): boolean => kind === 'before' || kind === 'after';
