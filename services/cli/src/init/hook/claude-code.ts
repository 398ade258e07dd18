// What only Claude Code's settings have: a sandbox, and a list of what is allowed.

import { homedir } from 'node:os';
import { type CardView, isRecord } from '@permit/contracts';
import { GUARD_NAMES } from '@permit/gateway';
import { anywhere } from './default-policy.ts';
import type { Additions } from './policy.ts';
import { type Settings, unfit, withEntry } from './settings.ts';

export type SandboxLists = Record<string, string[]>;

/** Git could not work without these, and packages bring certificates of their own. */
const READ_BY_TOOLS = anywhere([...GUARD_NAMES, '.git/config']).map((pattern) => `/${pattern}`);
const PACKAGES = ['/**/node_modules', '/**/site-packages'];

/** The cards' exceptions, for the sandbox to enforce on what a permitted command goes on to run. */
export function sandboxLists(cards: CardView[], folders: string[], dataFolder?: string): SandboxLists {
  const placed = (pattern: string): string[] => {
    if (!pattern.startsWith('/**/')) return [pattern];
    const name = pattern.slice('/**/'.length);
    return [...folders.map((folder) => folder + pattern), ...(/^\.[^*]*$/.test(name) ? [`${homedir()}/${name}`] : [])];
  };
  const except = cards.flatMap(({ scope }) => scope.except ?? []);
  const denied = [...except.filter((pattern) => !pattern.startsWith('!')), ...(dataFolder ? [dataFolder] : [])];
  const spared = except.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  return {
    denyRead: denied.filter((pattern) => !READ_BY_TOOLS.includes(pattern)).flatMap(placed),
    allowRead: [...spared, ...PACKAGES].flatMap(placed),
    denyWrite: [
      ...denied.filter((pattern) => !pattern.includes('*', 4)),
      ...cards.flatMap(({ scope }) => scope.read_only ?? []),
    ]
      .concat(READ_BY_TOOLS)
      .flatMap(placed),
  };
}

/** The settings with `wanted` in place of what was `added` before, and the entries that this adds. Nobody's own are touched. */
export function withSandbox(
  file: string,
  settings: Settings,
  added: SandboxLists,
  wanted: SandboxLists,
): [Settings, SandboxLists] {
  const { sandbox = {} } = settings;
  let filesystem = isRecord(sandbox) ? (sandbox.filesystem ?? {}) : undefined;
  const fresh: SandboxLists = {};
  for (const key of ['denyRead', 'allowRead', 'denyWrite']) {
    if (!isRecord(filesystem)) throw unfit(file, 'sandbox and sandbox.filesystem must be objects');
    const list = filesystem[key] ?? [];
    if (!Array.isArray(list)) throw unfit(file, `sandbox.filesystem.${key} must be a list`);
    const theirs = list.filter((entry) => !added[key]?.includes(entry));
    fresh[key] = [...new Set(wanted[key])].filter((entry) => !theirs.includes(entry));
    filesystem = withEntry(filesystem, key, [...theirs, ...fresh[key]]);
  }
  return [withEntry(settings, 'sandbox', withEntry(sandbox as Settings, 'filesystem', filesystem as Settings)), fresh];
}

/** The rules of `permissions.allow` that a policy file can say, and that name no path of this machine. */
export function allowedByHost(rules: string[]): Additions {
  const captured = (pattern: RegExp): string[] =>
    rules.flatMap((rule) => pattern.exec(rule.replace(/:\*\)$/, ' *)'))?.[1] ?? []);
  const [read, written] = ['Read', 'Edit'].map((tool) =>
    captured(new RegExp(`^${tool}\\((~/[\\w.][\\w./* -]*)\\)$`)),
  ) as [string[], string[]];
  return {
    commands: captured(/^Bash\(([\w.][\w./+-]*(?: (?!\/)[\w@%+=:,./-]+)*(?: \*)?)\)$/).filter(
      (command) => !/ =|=\//.test(command),
    ),
    paths: [...read, ...written],
    review_writes: read.filter((pattern) => !written.includes(pattern)),
    domains: captured(/^WebFetch\(domain:((?:\*\.)?[\w-]+(?:\.[\w-]+)*)\)$/),
    resources: captured(/^(mcp__[\w-]+?(?:__\*)?)$/).map(
      (name) => `tool:${name.split('__').length === 2 ? `${name}__*` : name}`,
    ),
  };
}
