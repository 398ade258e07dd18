import { isRecord } from '@permit/contracts';

type Settings = Record<string, unknown>;
type Hooks = Record<string, object[]>;

/** The host lets a call by when a hook outlasts this, so it is far beyond the hook's own deadline. */
const TIMEOUT_SECONDS = 60;

export function hooksFor(command: string, toolEvents: string[], stopEvents: string[]): Hooks {
  const hook = { type: 'command', command, timeout: TIMEOUT_SECONDS };
  // A shell gives 127 for a missing program, and Node gives 1 for a missing script. Only 2 blocks.
  const blocking = { ...hook, command: `${command} || exit 2` };
  return Object.fromEntries([
    ...toolEvents.map((event) => [event, [{ matcher: '*', hooks: [blocking] }]]),
    ...stopEvents.map((event) => [event, [{ hooks: [hook] }]]),
  ]);
}

export const hasOurHook = (text: string): boolean => / hook claude-code .*--subject/.test(text);

const isOurs = (hook: unknown): boolean => isRecord(hook) && hasOurHook(String(hook.command));

function withoutOurs(group: unknown): unknown[] {
  if (!isRecord(group) || !Array.isArray(group.hooks) || !group.hooks.some(isOurs)) return [group];
  const hooks = group.hooks.filter((hook) => !isOurs(hook));
  return hooks.length > 0 ? [{ ...group, hooks }] : [];
}

/** The settings with these hooks in place of any that an earlier run put there, and all else as it was. */
export function withHooks(file: string, settings: Settings, ours: Hooks): Settings {
  const refuse = (what: string): Error =>
    new Error(`${file}: ${what}. Nothing was changed: mend it, or leave out --save.`);
  const { hooks = {} } = settings;
  if (!isRecord(hooks)) throw refuse('hooks must be an object');
  const merged = Object.entries(ours).map(([event, groups]) => {
    const before = hooks[event] ?? [];
    if (!Array.isArray(before)) throw refuse(`hooks.${event} must be a list`);
    return [event, [...before.flatMap(withoutOurs), ...groups]];
  });
  return { ...settings, hooks: { ...hooks, ...Object.fromEntries(merged) } };
}
