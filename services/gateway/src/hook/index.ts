import { own } from '@permit/contracts';
import { afterTool } from './after.ts';
import { beforeTool } from './before.ts';
import type { HookEvent, HookOutput, HookSetting } from './protocol.ts';
import { closeOpenCalls } from './stop.ts';

export { CLAUDE_CODE_TOOLS, SESSION_TOOLS, UNLISTED } from './catalog.ts';
export { type HookSetting, readEvent } from './protocol.ts';

type Handler = (setting: HookSetting, event: HookEvent) => Promise<HookOutput | undefined>;

export const TOOL_EVENTS: Record<string, Handler> = {
  PreToolUse: beforeTool,
  PostToolUse: afterTool,
  PostToolUseFailure: afterTool,
};

/** Blocking one of these would keep the agent from stopping, for as long as the failure lasts. */
export const STOP_EVENTS = ['Stop', 'SubagentStop', 'SessionEnd'];

export const handlerOf = ({ name }: HookEvent): Handler | undefined =>
  STOP_EVENTS.includes(name) ? closeOpenCalls : own(TOOL_EVENTS, name);
