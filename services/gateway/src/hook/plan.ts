import { homedir } from 'node:os';
import { type Call, type CallView, type Exceptions, invalid, isRecord, type Tool } from '@permit/contracts';
import { builtIn, INCIDENTAL, UNLISTED, WHOLE, widens } from './catalog.ts';
import { commandsOf, effectsOf, planCommand } from './command.ts';
import { readingsOf, sizeOfRead } from './files.ts';
import type { Fields } from './host.ts';
import { pathsOfPatch } from './patch.ts';
import type { HookSetting, ToolUse } from './protocol.ts';
import { reachOf, surveyGrep } from './search.ts';
import { Table } from './shell/table.ts';
import { worktreesOf } from './worktrees.ts';

/** What a use of a tool asks of the ledger. */
export interface Plan {
  tool?: Tool;
  /** The tool with the arguments that the catalog knows. */
  call: Call;
  /** What the catalog does not know: the tool's name, or `TOOL.ARGUMENT` for each argument. */
  unlisted: string[];
  /** What the host must run in place of its input. */
  input?: Fields;
  notice?: string;
  advice?: string;
}

export const unlistedId = ({ id }: ToolUse): string => `${id}.unlisted`;

export function unlistedCall(use: ToolUse, { call, unlisted }: Plan): Call {
  const { subject, project, session } = call;
  const names = (unlisted.length > 0 ? unlisted : [use.tool]).map((name) => name.replace(/[^\w.:/-]/g, '_'));
  const args = {
    names: names.map((name) => name.slice(0, 200)),
    input: call.args?.[WHOLE] ?? { ...actionOf(use), ...call.args },
  };
  return { id: unlistedId(use), attempt: use.id, subject, project, session, tool: UNLISTED, args };
}

const runsCommand = ({ tool }: ToolUse): boolean => tool === 'Bash' || tool === 'Monitor';

function actionOf(use: ToolUse): Fields {
  const matters = ([name, value]: [string, unknown]): boolean =>
    !(runsCommand(use) && INCIDENTAL.includes(name)) && widens(use.tool, name, value) !== false;
  const action = Object.fromEntries(Object.entries(use.input).filter(matters));
  if (use.tool !== 'apply_patch') return action;
  const paths = pathsOfPatch(String(action.command));
  if (paths.length === 0) throw invalid('is no patch: it names no file', 'tool_input', 'command');
  return { ...action, paths };
}

/** What the cards carve out of the project, they carve out of its worktrees. */
async function exceptionsOf(
  { permit }: HookSetting,
  { subject = '', tool, project, worktrees = [] }: Call,
): Promise<Exceptions> {
  const { except, unwritable = [] } = await permit.exceptions({ subject, project, tool });
  const everywhere = (pattern: string): string[] => [
    pattern,
    ...(pattern.startsWith(`${project}/`) ? worktrees.map((tree) => tree + pattern.slice(project?.length)) : []),
  ];
  return { except: except.flatMap(everywhere), unwritable: unwritable.flatMap(everywhere) };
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
async function addPaths(setting: HookSetting, use: ToolUse, tool: Tool, plan: Plan): Promise<void> {
  const args = plan.call.args as Record<string, unknown>;
  const [arg, kind] = Object.entries(tool.facts).find(([, kind]) => kind === 'path' || kind === 'tree') ?? [];
  if (arg === undefined) return;
  const given = kind === 'tree' ? searched(use) : [args[arg]].flat();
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
  const { except } = await exceptionsOf(setting, plan.call);
  const survey = surveyGrep(paths, glob, except);
  if (survey.clear) plan.call.surveyed = true;
  if (survey.glob !== glob) plan.input = { ...use.input, glob: survey.glob };
  args.glob = survey.glob;
  plan.advice = survey.advice;
}

/** Adds what the command line does. Once it has run, its files have changed, so the paths are those of the call as `asked`. */
async function addEffects(setting: HookSetting, use: ToolUse, plan: Plan, asked?: CallView): Promise<void> {
  const { call } = plan;
  const text = call.args?.command;
  if (typeof text !== 'string' || text === '' || plan.tool?.facts.command !== 'command') return;
  const table = new Table(setting.programs?.());
  const line = { text, cwd: use.cwd?.startsWith('/') ? use.cwd : process.cwd(), home: homedir(), table };
  Object.assign(call, { surveyed: true, cwd: line.cwd });
  if (asked) {
    const paths = asked.facts.flatMap(({ kind, value: path, effect }) =>
      effect ? { path, effect, tree: kind === 'tree' || undefined } : [],
    );
    call.effects = { commands: commandsOf(effectsOf(line)), paths };
    return;
  }
  const { text: command, unstaged, effects } = await planCommand(line, () => exceptionsOf(setting, call));
  Object.assign(call, { effects, args: { ...call.args, command } });
  if (command !== text) plan.input = { ...use.input, command };
  if (unstaged.length > 0)
    plan.notice = `Permit Ledger keeps git from adding what the cards except: ${JSON.stringify(unstaged)}. A person can add it.`;
}

const declares = ({ input: { properties } }: Tool, arg: string): boolean =>
  !isRecord(properties) || Object.hasOwn(properties, arg);

/** The ledger's catalog says what is known, so a team can add its MCP tools or a new argument there. */
export async function planOf(setting: HookSetting, use: ToolUse, asked?: CallView): Promise<Plan> {
  const { permit, subject, project } = setting;
  const { tool } = await permit.executor.prepare({ subject, tool: use.tool });
  const action = actionOf(use);
  // The host may send one use twice, as when the hook is set up in two places. It gets the same answer.
  const call: Call = {
    id: use.id,
    attempt: use.id,
    subject,
    project,
    session: use.session,
    tool: use.tool,
    args: action,
  };
  if (!tool) return { call, unlisted: [use.tool] };

  const bundled = builtIn(use.tool);
  if (bundled && isRecord(tool.input.properties) && WHOLE in tool.input.properties)
    return { tool, call: { ...call, args: { [WHOLE]: action } }, unlisted: [] };
  const added = Object.keys(action).filter((name) => !declares(tool, name));
  call.args = Object.fromEntries(Object.entries(action).filter(([name]) => !added.includes(name)));
  // A ledger keeps the definition that its cards have pinned. An argument that came later, and names no target, is no news.
  const isHarmless = (name: string): boolean =>
    bundled !== undefined &&
    declares(bundled, name) &&
    !Object.keys(bundled.facts).some((arg) => arg.split('.')[0] === name);
  const plan: Plan = {
    tool,
    call,
    unlisted: added.filter((name) => !isHarmless(name)).map((name) => `${use.tool}.${name}`),
  };
  // Any other tool runs in a server with a folder of its own, so its relative paths are refused.
  if (!bundled) return plan;
  call.cwd = use.cwd;
  const worktrees = project ? worktreesOf(project) : [];
  if (worktrees.length > 0) call.worktrees = worktrees;
  await (runsCommand(use) ? addEffects(setting, use, plan, asked) : addPaths(setting, use, tool, plan));
  return plan;
}
