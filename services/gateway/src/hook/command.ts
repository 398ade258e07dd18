// Turns a command line into what the ledger judges: what each command does, and the real paths that it touches.

import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFolder, realPath } from '@permit/client';
import { type CommandEffects, type Doing, type Exceptions, LIMITS, Problem } from '@permit/contracts';
import { exceptedInGit } from './git.ts';
import { exclusionOf } from './search.ts';
import { GUARD_NAMES } from './secrets.ts';
import type { Descent, Download, Effects, GitReach, Step, Touch } from './shell/effects.ts';
import { readLine } from './shell/script.ts';
import type { Table } from './shell/table.ts';
import { aimsAt, isUnsought, survey, surveyForSearch } from './survey.ts';
import { repositoryOf } from './worktrees.ts';

/** Together they keep a call within the ledger's bounds on facts. */
const MAX_PATHS = 400;
const MAX_COMMANDS = 200;
const MAX_WORDS = 1000;
const MAX_RUN_WORDS = 8;
const MAX_QUOTED = 80;
/** Past so many files, git is told the patterns that except them. */
const MAX_LEFT_OUT = 20;

export interface Line {
  text: string;
  cwd: string;
  home: string;
  table: Table;
}

export interface CommandPlan {
  /** The line to run: as it was given, or with words that keep it away from secrets and downloads. */
  text: string;
  /** The first of the secrets that `git add` was told to leave out. */
  unstaged: string[];
  effects: CommandEffects;
}

const CAUSES: Record<Doing, string> = {
  read: 'reads files',
  write: 'changes files',
  build: "runs the project's code",
  run: 'runs code that is no build, test, lint or format script of the project',
  install: 'changes which packages are installed',
  fetch: 'reads from the network',
  network: 'reaches the network',
  destroy: 'can destroy work',
  unknown: 'is not in the table of programs',
  unclear: 'cannot be known before the line runs',
};

const isOrdinary = (doing: Doing): boolean => doing === 'read' || doing === 'write' || doing === 'build';

function causeOf({ does }: Step): string {
  const all = [...does];
  const notable = all.filter(([doing]) => !isOrdinary(doing));
  const quoted = (word: string): string => `\`${word.length > MAX_QUOTED ? `${word.slice(0, MAX_QUOTED)}…` : word}\``;
  return (notable.length > 0 ? notable : all).map(([doing, word]) => `${quoted(word)} ${CAUSES[doing]}`).join(', and ');
}

/** What the commands of a line do. A loop repeats them, and each is given once. */
export function commandsOf({ steps }: Effects): CommandEffects['commands'] {
  const commands = new Map<string, CommandEffects['commands'][number]>();
  let words = 0;
  for (const step of steps) {
    const does = [...step.does.keys()];
    const key = JSON.stringify([step.words, step.more, does]);
    if (commands.has(key)) continue;
    const runs = step.runs.slice(0, MAX_RUN_WORDS).map((run) => run.slice(0, MAX_RUN_WORDS));
    words += step.words.length + runs.flat().length;
    if (words > MAX_WORDS || commands.size === MAX_COMMANDS) {
      return [...commands.values(), { words: [], does: ['unclear'], cause: 'the line has too many words to check' }];
    }
    commands.set(key, {
      words: step.words,
      more: step.more || undefined,
      does,
      runs: runs.length > 0 ? runs : undefined,
      cause: causeOf(step),
    });
  }
  return commands.size > 0 ? [...commands.values()] : [{ words: [], does: ['read'] }];
}

/** Both the file that a path leads to and, since a link's own name may be a secret's, the link. */
function readingsOf(path: string): string[] {
  // Links there lead to the process that looks.
  if (/^\/(proc|dev)\//.test(path)) return [path];
  const name = basename(path);
  const real = realPath(path);
  return name === '.' || name === '..' || path.endsWith('/')
    ? [real]
    : [...new Set([real, join(realPath(dirname(path)), name)])];
}

const quote = (word: string): string => (/^[\w.=/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** Grep leaves out names and not paths, so what lies in a hidden folder goes with that folder. */
function grepOptions(root: string, found: string[], blankets: string[]): string[] {
  const options = (path: string, kinds: string[]): string[] => {
    const folder = path
      .split('/')
      .slice(0, -1)
      .find((name) => name.startsWith('.'));
    return folder ? [`--exclude-dir=${folder}`] : kinds.map((kind) => `--${kind}=${basename(path)}`);
  };
  return [
    ...found.flatMap((path) =>
      options(path.replace(/[^\w./@+-]+/g, '*'), [isFolder(join(root, path)) ? 'exclude-dir' : 'exclude']),
    ),
    ...blankets.flatMap((glob) => options(glob, glob.startsWith('.') ? ['exclude', 'exclude-dir'] : ['exclude'])),
  ];
}

/** Git refuses to add with a plain path that the line has just had it ignore, so each is a pattern, by an escape at its start. */
const gitExclusions = (found: [name: string, pattern: string][]): string[] =>
  found.map(([name, pattern]) => {
    const isByEnding = /^\/\*\*\/\*[\w.]+$/.test(pattern) && name.endsWith(pattern.slice('/**/*'.length));
    const glob = isByEnding && found.length > MAX_LEFT_OUT ? basename(pattern) : name.replace(/^.|[*?[\\]/gsu, '\\$&');
    return `:(top,exclude)${glob}`;
  });

class Paths {
  readonly all = new Map<string, CommandEffects['paths'][number]>();
  /** The words to put into the line, by position. */
  readonly insertions = new Map<number, Set<string>>();
  readonly unstaged = new Set<string>();
  readonly #effects: Effects;
  readonly #surveyed = new Set<string>();
  readonly #exceptions: Exceptions;

  constructor(effects: Effects, exceptions: Exceptions) {
    this.#effects = effects;
    this.#exceptions = exceptions;
  }

  add({ path: given, effect, descent }: Touch): void {
    try {
      if (given.length > LIMITS.path_length) throw new Problem('invalid_request', 'is too long');
      const [real = given, ...others] = readingsOf(given);
      const isTree = descent !== undefined && isFolder(descent.from ?? real);
      this.#put(real, effect, isTree);
      for (const other of others) this.#put(other, effect, false);
      if (isTree) this.#descend(real, effect, descent);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#effects.note('unclear', given);
    }
  }

  #put(path: string, effect: Touch['effect'], isTree: boolean): void {
    if (this.all.size < MAX_PATHS)
      this.all.set(`${effect} ${isTree} ${path}`, { path, effect, tree: isTree || undefined });
    else this.#effects.note('unclear', `more than ${MAX_PATHS} paths`);
  }

  #descend(root: string, effect: Touch['effect'], descent: Descent): void {
    const key = JSON.stringify([root, effect, descent]);
    if (this.#effects.isOverdue) this.#effects.note('unclear', 'a line that reaches this much');
    if (this.#effects.isOverdue || this.#surveyed.has(key) || this.all.size >= MAX_PATHS) return;
    this.#surveyed.add(key);
    const { except, unwritable = [] } = this.#exceptions;
    const { exclusion, names = [] } = descent;
    const findings = exclusion
      ? surveyForSearch(root, except, descent)
      : { ...survey(root, effect === 'write' ? [...except, ...unwritable] : except, descent), blankets: [] };
    const { found, links, blankets, complete } = findings;
    if (!complete) this.#effects.note('unclear', `all that lies beneath ${root}`);
    const canLeaveOut = (path: string): boolean =>
      exclusion !== undefined && isUnsought(path) && !names.some((glob) => aimsAt(glob, path));
    for (const path of found.filter((one) => !canLeaveOut(one))) {
      if (descent.approximate) this.#effects.note('unclear', `whether it reaches ${path}`);
      else this.#put(join(root, path), effect, false);
    }
    const beyond = descent.followsLinks === 'all' ? { ...descent, from: undefined } : undefined;
    for (const link of links) this.add({ path: join(root, link), effect, descent: beyond });

    const left = found.filter(canLeaveOut);
    if (!exclusion || left.length + blankets.length === 0) return;
    const options =
      exclusion.style === 'rg' ? [`--iglob=${exclusionOf(left, blankets)}`] : grepOptions(root, left, blankets);
    this.#insert(exclusion.at, options);
  }

  #insert(at: number, words: string[]): void {
    this.insertions.set(at, new Set([...(this.insertions.get(at) ?? []), ...words]));
  }

  addFromGit(reach: GitReach, cwd: string): void {
    const top = isFolder(cwd) ? repositoryOf(realPath(cwd)) : undefined;
    if (top === undefined) return;
    // The guard's own files are meant to be committed.
    const secrets = this.#exceptions.except.filter((pattern) => !GUARD_NAMES.some((name) => pattern === `/**/${name}`));
    const reached = this.#effects.isOverdue ? undefined : exceptedInGit(reach, cwd, top, secrets);
    if (!reached) this.#effects.note('unclear', `all that ${reach.name} reaches`);
    const found = [...(reached?.found ?? [])].filter(([name]) => !reach.takes || existsSync(join(top, name)));
    const { at, beside = [] } = reach.exclusion ?? {};
    if (found.length > 0 && at !== undefined) {
      this.#insert(at, [beside, gitExclusions(found)].flat());
      if (reach.takes) for (const [name] of found.slice(0, MAX_LEFT_OUT)) this.unstaged.add(name);
      return;
    }
    for (const [name] of found.slice(0, MAX_LEFT_OUT)) {
      if (reached?.exact) this.#put(join(top, name), 'read', false);
      else this.#effects.note('unclear', `whether ${reach.name} reaches ${name}`);
    }
  }

  /** A command that needs a person anyway, or a pattern, stays as it is. So does any under cards that bind no paths. */
  addDownload({ step, program, option, at }: Download): void {
    if (this.#exceptions.except.length === 0 || ![...step.does.keys()].every(isOrdinary)) return;
    if (at === undefined) this.#effects.note('install', program);
    else this.#insert(at, [option]);
  }
}

const distinct = <Item>(items: Item[]): Iterable<Item> =>
  new Map(items.map((one) => [JSON.stringify(one), one])).values();

export const effectsOf = ({ text, cwd, home, table }: Line): Effects => readLine(text, cwd, home, table);

/** `exceptions` is asked only for a line that reaches more than it names. */
export async function planCommand(line: Line, exceptions: () => Promise<Exceptions>): Promise<CommandPlan> {
  const effects = effectsOf(line);
  const { touches, gitReaches, downloads } = effects;
  const reachesMore = touches.some(({ descent }) => descent) || gitReaches.length + downloads.length > 0;
  const paths = new Paths(effects, reachesMore ? await exceptions() : { except: [] });
  for (const touch of distinct(touches)) paths.add(touch);
  for (const reach of distinct(gitReaches)) for (const cwd of reach.cwds) paths.addFromGit(reach, cwd);
  for (const download of downloads) paths.addDownload(download);

  let { text } = line;
  for (const [at, options] of [...paths.insertions].sort(([one], [other]) => other - one)) {
    text = `${text.slice(0, at)} ${[...options].map(quote).join(' ')}${text.slice(at)}`;
  }
  if (text !== line.text) {
    // The ledger compares the words with the line that will run. What the surveys noted belongs to no command of it.
    const notes = effects.steps.filter(({ words }) => words.length === 0);
    effects.steps.splice(0, Infinity, ...effectsOf({ ...line, text }).steps, ...notes);
  }
  return {
    text,
    unstaged: [...paths.unstaged],
    effects: { commands: commandsOf(effects), paths: [...paths.all.values()] },
  };
}
