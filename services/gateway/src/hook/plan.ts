import { type Call, isRecord, type Tool } from '@permit/contracts';
import { INCIDENTAL, isBuiltIn, UNLISTED } from './catalog.ts';
import { readingsOf, sizeOfRead } from './files.ts';
import type { HookSetting, ToolUse } from './protocol.ts';
import { reachOf, surveyGrep } from './search.ts';

/** What a use of a tool asks of the ledger. */
export interface Plan {
  tool?: Tool;
  /** The tool with the arguments that the catalog knows. */
  call: Call;
  /** What the catalog does not know: the tool's name, or `TOOL.ARGUMENT` for each argument. */
  unlisted: string[];
  /** What the host must run in place of its input. */
  input?: Record<string, unknown>;
  advice?: string;
}

export const unlistedId = ({ id }: ToolUse): string => `${id}.unlisted`;

export function unlistedCall(use: ToolUse, subject: string, { call, unlisted }: Plan): Call {
  const names = (unlisted.length > 0 ? unlisted : [use.tool]).map((name) => name.replace(/[^\w.:/-]/g, '_'));
  const args = { names: names.map((name) => name.slice(0, 200)), input: { ...actionOf(use), ...call.args } };
  return { id: unlistedId(use), attempt: use.id, subject, tool: UNLISTED, args };
}

const runsCommand = ({ tool }: ToolUse): boolean => tool === 'Bash' || tool === 'Monitor';

function actionOf(use: ToolUse): Record<string, unknown> {
  const matters = ([name, value]: [string, unknown]): boolean =>
    !runsCommand(use) || !(INCIDENTAL.includes(name) || (name === 'dangerouslyDisableSandbox' && value === false));
  return Object.fromEntries(Object.entries(use.input).filter(matters));
}

/** The folders that a search can reach, as text. */
function searched({ tool, input: { path, pattern, glob }, cwd }: ToolUse): unknown[] {
  const folder = path === undefined || path === null || path === '' ? '.' : path;
  if (typeof folder !== 'string' || (cwd === undefined && !folder.startsWith('/'))) return [folder];
  if (tool === 'Glob') return [typeof pattern === 'string' ? reachOf(pattern.trim(), folder.trim()) : null];
  // Ripgrep's globs only filter, but one that points elsewhere is judged as if it got there.
  const globs = typeof glob === 'string' ? glob.split(/\s+/) : [];
  return [folder, ...globs.filter((one) => /^[/~]|\.\.\//.test(one)).map((one) => reachOf(one, folder))];
}

/** Puts the paths that the host will open into the plan's call, with what the hook finds there. */
async function addPaths({ permit, subject }: HookSetting, use: ToolUse, tool: Tool, plan: Plan): Promise<void> {
  plan.call.cwd = use.cwd;
  const args = plan.call.args as Record<string, unknown>;
  const [arg, kind] = Object.entries(tool.facts).find(([, kind]) => kind === 'path' || kind === 'tree') ?? [];
  if (arg === undefined) return;
  const given = kind === 'tree' ? searched(use) : [args[arg]];
  if (!given.every((path) => typeof path === 'string')) return;
  const paths = [...new Set(given.flatMap((path) => readingsOf(path, use.cwd)))];
  args[arg] = paths.length === 1 ? paths[0] : paths;
  const isAbsolute = paths.every((path) => path.startsWith('/'));

  const bytes = use.tool === 'Read' && isAbsolute ? sizeOfRead(paths[0] as string, args) : undefined;
  if (bytes !== undefined) plan.call.usage = { bytes };
  // It lists names, and opens no file.
  if (use.tool === 'Glob') plan.call.surveyed = true;
  const glob = args.glob ?? undefined;
  if (use.tool !== 'Grep' || !isAbsolute || paths.includes('/') || (glob !== undefined && typeof glob !== 'string'))
    return;
  const { except } = await permit.exceptions({ subject, tool: use.tool });
  const survey = surveyGrep(paths, glob, except);
  if (survey.clear) plan.call.surveyed = true;
  if (survey.glob !== glob) plan.input = { ...use.input, glob: survey.glob };
  args.glob = survey.glob;
  plan.advice = survey.advice;
}

/** The ledger's catalog says what is known, so a team can add its MCP tools or a new argument there. */
export async function planOf(setting: HookSetting, use: ToolUse): Promise<Plan> {
  const { permit, subject } = setting;
  const { tool } = await permit.executor.prepare({ subject, tool: use.tool });
  const action = actionOf(use);
  // The host may send one use twice, as when the hook is set up in two places. It gets the same answer.
  const call: Call = { id: use.id, attempt: use.id, subject, tool: use.tool, args: action };
  if (!tool) return { call, unlisted: [use.tool] };

  const { properties } = tool.input;
  const added = isRecord(properties) ? Object.keys(action).filter((name) => !Object.hasOwn(properties, name)) : [];
  call.args = Object.fromEntries(Object.entries(action).filter(([name]) => !added.includes(name)));
  const plan: Plan = { tool, call, unlisted: added.map((name) => `${use.tool}.${name}`) };
  // Any other tool runs in a server with a folder of its own, so its relative paths are refused.
  if (isBuiltIn(use.tool)) await addPaths(setting, use, tool, plan);
  return plan;
}
