import { type Command, Option } from 'commander';
import { Output } from './output.ts';

/** The options that every command takes. */
export interface Globals {
  data?: string;
  store?: string;
  url?: string;
  tenant?: string;
  json?: boolean;
}

export interface Invocation<Options = object> {
  /** Those that the usage requires are there. Read an optional one with `at`. */
  args: [string, string, ...string[]];
  options: Globals & Options;
  out: Output;
}

export const EXIT = { ok: 0, denied: 1, error: 2, review: 3 } as const;

/** It gives the exit status, or nothing for 0. */
export type Action<Options = object> = (invocation: Invocation<Options>) => Promise<number | undefined> | Promise<void>;

export type Flag = [flags: string, description: string, fallback?: string];

export interface Definition {
  /** The name, then its arguments. */
  usage: string;
  summary: string;
  examples: string[];
  options?: Flag[];
  /** Its options are settings, which a wrapper script may override. Otherwise a second value is refused. */
  lastWins?: boolean;
  /** Loaded only when the command runs, which keeps every other one quick to start. */
  load(): Promise<Action<never>>;
}

export const examplesText = (examples: string[]): string =>
  `Examples:\n${examples.map((line) => `  ${line}\n`).join('')}`;

/** Left alone, the last of two values would win, and the first address go unerased or the first usage uncharged. */
function takingOneValue(command: Command, option: Option): Option {
  if (!option.required || option.variadic) return option;
  return option.argParser((value: string, earlier: string) => {
    if (value === earlier || command.getOptionValueSource(option.attributeName()) !== 'cli') return value;
    throw new Error(`${option.long} takes one value, and was given twice.`);
  });
}

export function addCommand(parent: Command, definition: Definition): void {
  const { usage, summary, examples, options = [], lastWins, load } = definition;
  const command = parent.command(usage).description(summary).addHelpText('before', examplesText(examples));
  for (const [flags, description, fallback] of options) {
    const option = new Option(flags, description).default(fallback);
    command.addOption(lastWins ? option : takingOneValue(command, option));
  }
  command.action(async () => {
    const given = command.optsWithGlobals<Globals>();
    const invocation = { args: command.args, options: given, out: new Output(given.json) } as Invocation<never>;
    process.exitCode = (await (await load())(invocation)) ?? EXIT.ok;
  });
}
