import { homedir } from 'node:os';
import { join } from 'node:path';
import { isRecord } from '@permit/contracts';
import { CLAUDE_CODE_TOOLS } from '../catalog.ts';
import { type Fields, type Host, toolDecision } from '../host.ts';

const PROJECT_SETTINGS = ['.claude/settings.local.json', '.claude/settings.json'];

const ownFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');

/** One of the lists under `permissions`, from the user's settings and the project's. */
export function permissionList(name: string, project: string, read: (file: string) => Fields): string[] {
  return [join(ownFolder(), 'settings.json'), ...PROJECT_SETTINGS.map((file) => join(project, file))].flatMap(
    (file) => {
      const { permissions } = read(file);
      const list = isRecord(permissions) ? permissions[name] : undefined;
      return Array.isArray(list) ? list.filter((entry) => typeof entry === 'string') : [];
    },
  );
}

/** The response in its own shape, which the host insists on, with nothing of the content left. */
function emptied(value: unknown, text: string, name = ''): unknown {
  if (Array.isArray(value)) return [];
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, emptied(item, text, key)]));
  return typeof value === 'string' && !['type', 'mode', 'filePath'].includes(name) ? text : value;
}

export const claudeCode: Host = {
  name: 'claude-code',
  title: 'Claude Code',
  tools: CLAUDE_CODE_TOOLS,
  events: {
    PreToolUse: 'before',
    PostToolUse: 'after',
    PostToolUseFailure: 'after',
    UserPromptSubmit: 'prompt',
    Stop: 'stop',
    SubagentStop: 'stop',
    SessionEnd: 'end',
  },
  // Some releases pass over an `ask` in the first mode, and the second refuses it without a word on how to approve.
  asks: ({ permission_mode }) => permission_mode !== 'bypassPermissions' && permission_mode !== 'dontAsk',
  borrower(fields) {
    if ('cursor_version' in fields) return 'Cursor';
    if (fields.hook_event_name === 'BeforeTool') return 'Gemini CLI';
    if ('turn_id' in fields) return 'Codex';
    if (!('timestamp' in fields)) return undefined;
    return 'tool_use_id' in fields ? (fields.permission_mode ? undefined : 'VS Code') : 'Copilot CLI';
  },
  answer: toolDecision,
  withhold: ({ hook_event_name: hookEventName, tool_response }, reason) => ({
    decision: 'block',
    reason,
    hookSpecificOutput: { hookEventName, updatedToolOutput: emptied(tool_response, reason) },
  }),
  settingsFiles: PROJECT_SETTINGS,
  blocking: { onFailure: 'block' },
  activation: 'Now restart Claude Code.',
  ownPaths(folders) {
    const { CLAUDE_CODE_TMPDIR, TMPDIR } = process.env;
    const temporary = new Set([CLAUDE_CODE_TMPDIR || TMPDIR || '/tmp', '/tmp']);
    const slugs = folders.map((folder) => folder.replace(/[^A-Za-z0-9]/g, '-'));
    const notes = slugs.map((slug) => join(ownFolder(), 'projects', slug));
    const scratch = slugs.flatMap((slug) =>
      [...temporary].map((top) => join(top, `claude-${process.getuid?.()}`, slug)),
    );
    return {
      paths: [...[...notes, ...scratch].map((folder) => `${folder}/**`), join(ownFolder(), 'plans/*.md')],
      review_writes: notes.map((folder) => `${folder}/**/*.jsonl`),
    };
  },
  furtherFolders: (project, read) => permissionList('additionalDirectories', project, read),
};
