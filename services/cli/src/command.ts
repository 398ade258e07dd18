import type { Permit } from '@permit/client';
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
  args: string[];
  options: Globals & Options;
  out: Output;
}

export const EXIT = { ok: 0, denied: 1, error: 2, review: 3 } as const;

/** It gives the exit status, or nothing for 0. */
export type Action<Options = object> = (invocation: Invocation<Options>) => Promise<number | undefined> | Promise<void>;

export interface Definition {
  /** The name, then its arguments. */
  usage: string;
  summary: string;
  examples: string[];
  options?: [flags: string, description: string, fallback?: string][];
  /** Its options say what to look at or act on, so a second value is refused. Otherwise it overrides the first. */
  selects?: boolean;
  /** Loaded only when the command runs, which keeps every other one quick to start. */
  load(): Promise<Action<never>>;
}

export const examplesText = (examples: string[]): string =>
  `Examples:\n${examples.map((line) => `  ${line}\n`).join('')}`;

/** Left alone, the last of two values would win, and the first address go unerased or the first checkpoint unchecked. */
function takingOneValue(command: Command, option: Option): Option {
  if (!option.required || option.variadic) return option;
  return option.argParser((value: string, earlier: string) => {
    if (value === earlier || command.getOptionValueSource(option.attributeName()) !== 'cli') return value;
    throw new Error(`${option.long} takes one value, and was given twice.`);
  });
}

export function addCommand(parent: Command, definition: Definition): Command {
  const { usage, summary, examples, options = [], selects, load } = definition;
  const command = parent.command(usage).description(summary).addHelpText('before', examplesText(examples));
  for (const [flags, description, fallback] of options) {
    const option = new Option(flags, description).default(fallback);
    command.addOption(selects ? takingOneValue(command, option) : option);
  }
  return command.action(async () => {
    const given = command.optsWithGlobals<Globals>();
    const action = await load();
    process.exitCode =
      (await action({ args: command.args, options: given as never, out: new Output(given.json) })) ?? EXIT.ok;
  });
}

/** Runs `work` on the local ledger or the server that the options name. */
export async function withPermit<T>({ options, out }: Invocation, work: (permit: Permit) => Promise<T>): Promise<T> {
  const { connect } = await import('@permit/client');
  const { url, data, store, tenant } = options;
  const permit = await connect({ url, data, store, tenant, warn: (message) => out.note(message) });
  try {
    return await work(permit);
  } finally {
    await permit.close();
  }
}
