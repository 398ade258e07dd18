// What an executor has found that a command line does. Only it sees the files, so only it can tell.

import * as z from 'zod';
import { LIMITS } from './limits.ts';

/** What a program can do that a card's `programs` may name. */
export const GRANTABLE_DOINGS = ['read', 'write', 'build', 'run', 'install', 'fetch', 'network', 'destroy'] as const;

/** `unknown` is a program or an option that the table lacks. `unclear` is a word that is not known before the line runs. */
export const DOINGS = [...GRANTABLE_DOINGS, 'unknown', 'unclear'] as const;

export type Doing = (typeof DOINGS)[number];

const Words = z.array(z.string()).max(2 * LIMITS.facts);

const Command = z.strictObject({
  words: Words,
  /** Further words follow, which were not typed out. */
  more: z.literal(true).optional(),
  does: z.array(z.enum(DOINGS)).min(1).max(DOINGS.length),
  /** The commands that this one comes down to, such as `git push` for `timeout 9 git -C app push`. */
  runs: z.array(Words).max(16).optional(),
  /** What to tell a person who is asked about it. It is never recorded. */
  cause: z.string().max(1000).optional(),
});

const Path = z.strictObject({ path: z.string(), effect: z.enum(['read', 'write']), tree: z.literal(true).optional() });

export const CommandEffects = z.strictObject({
  commands: z.array(Command).min(1).max(LIMITS.facts),
  paths: z.array(Path).max(LIMITS.facts),
});

export type CommandEffects = z.output<typeof CommandEffects>;
