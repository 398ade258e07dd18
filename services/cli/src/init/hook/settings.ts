// The hook's entries in a host's settings.

import { existsSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isRecord } from '@permit/contracts';
import { type Host, loadHook } from '@permit/gateway';
import { shellWords } from '../../command-lines.ts';
import type { Launch } from '../launch.ts';
import { readText, saveSettings, within } from '../project.ts';
import { consult } from './places.ts';

export type Settings = Record<string, unknown>;
type Hooks = Record<string, object[]>;

/** A host lets a call by when a hook outlasts this, so it is far beyond the hook's own deadline. */
const TIMEOUT_SECONDS = 60;

/**
 * A version manager replaces Node's folder, with the programs that were installed in it. So that folder is only looked
 * in first, and the host's own PATH after it.
 */
export function hookCommand({ command: node, args: [script = '', ...flags] }: Launch, words: string[]): string {
  const bin = dirname(node);
  const isInstalledBeside = within(script, join(dirname(bin), 'lib/node_modules')) && existsSync(join(bin, 'permit'));
  const program = isInstalledBeside ? ['permit'] : [basename(node), join(dirname(script), 'hook/cli.js')];
  return `PATH=${shellWords([bin])}:"$PATH" ${shellWords([...program, ...flags, 'hook', ...words])}`;
}

export async function hooksFor(host: Host, command: string): Promise<Hooks> {
  const { concernsTool } = await loadHook();
  const hook = { type: 'command', command, timeout: TIMEOUT_SECONDS };
  // A shell gives 127 for a missing program, and Node gives 1 for a missing script. Only 2 blocks.
  const blocking = { ...hook, command: `${command} || exit 2`, ...host.blocking };
  return Object.fromEntries(
    Object.entries(host.events).map(([event, kind]) => [
      event,
      [concernsTool(kind) ? { matcher: '*', hooks: [blocking] } : { hooks: [hook] }],
    ]),
  );
}

const mentionsHook = (text: string, { name }: Host): boolean => new RegExp(` hook ${name} .*--subject`).test(text);

/** The files of this project that have the host's hook in them. */
export const filesWithHook = (host: Host, project: string): string[] =>
  host.settingsFiles.map((file) => join(project, file)).filter((file) => mentionsHook(readText(file) ?? '', host));

/** The subjects that the host's hook names in this project. */
export function subjectsOf(host: Host, project: string): string[] {
  const commands = filesWithHook(host, project).flatMap((file) => {
    const groups = Object.values(consult(file).hooks ?? {}).flat();
    return groups.flatMap((group) => group?.hooks ?? []).map((hook) => String(hook?.command));
  });
  const words = commands
    .filter((command) => mentionsHook(command, host))
    .map((command) => /--subject[ =]((?:'[^']*'|\\'|[^\s'])+)/.exec(command)?.[1]);
  return [...new Set(words.flatMap((word) => word?.replace(/'([^']*)'|\\(')/g, '$1$2') ?? []))];
}

function withoutOurs(group: unknown, host: Host): unknown[] {
  const isOurs = (hook: unknown): boolean => isRecord(hook) && mentionsHook(String(hook.command), host);
  if (!isRecord(group) || !Array.isArray(group.hooks) || !group.hooks.some(isOurs)) return [group];
  const hooks = group.hooks.filter((hook) => !isOurs(hook));
  return hooks.length > 0 ? [{ ...group, hooks }] : [];
}

export const unfit = (file: string, what: string): Error =>
  new Error(`${file}: ${what}. Nothing was changed: mend it, or leave out --save.`);

/** A list or an object that is left empty goes. */
export function withEntry(settings: Settings, key: string, value: object): Settings {
  const { [key]: _, ...rest } = settings;
  return Object.keys(value).length > 0 ? { ...settings, [key]: value } : rest;
}

/** The settings with these hooks in place of any that an earlier run put there, and all else as it was. */
export function withHooks(host: Host, file: string, settings: Settings, ours: Hooks): Settings {
  const { hooks = {} } = settings;
  if (!isRecord(hooks)) throw unfit(file, 'hooks must be an object');
  let merged = hooks;
  for (const event of Object.keys(host.events)) {
    const before = hooks[event] ?? [];
    if (!Array.isArray(before)) throw unfit(file, `hooks.${event} must be a list`);
    merged = withEntry(merged, event, [...before.flatMap((group) => withoutOurs(group, host)), ...(ours[event] ?? [])]);
  }
  return withEntry(settings, 'hooks', merged);
}

export function saveOrRemove(file: string, settings: Settings): void {
  if (Object.keys(settings).length > 0) saveSettings(file, settings);
  else rmSync(file, { force: true });
}
