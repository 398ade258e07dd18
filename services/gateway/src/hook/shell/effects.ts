// What the reader of a command line gathers: what each command does, and which paths it touches.

import type { Doing } from '@permit/contracts';

/** Which entries of a folder a program takes, when it goes through all that lies beneath. */
export interface Descent {
  /** Globs. With any, it opens only the files whose names match one. */
  names?: string[];
  skipsHidden?: boolean;
  /** Every link, or only those that it is handed by name. */
  followsLinks?: 'all' | 'named';
  /** It takes only some of these, by tests that are not followed here. */
  approximate?: boolean;
  /** It removes what it finds, and shows none of it. */
  removes?: boolean;
  /** The folder whose contents are copied here. */
  from?: string;
  /** Where in the line the program can be told to leave names out, and in whose spelling. */
  exclusion?: { at: number; style: 'grep' | 'rg' };
}

/** Names that a program such as `find` prints. They are relative to `cwds`. */
export interface Listing {
  cwds: string[];
  roots: string[];
  descent: Descent;
}

/**
 * One argument, as far as it is known before the line runs. `literal`, `expanded` and `matched` are certain: typed out,
 * from a variable or braces, and from a glob. A `token` is a number or a revision, `text` is any one word, `names` are
 * those of a listing, and `unknown` is any number of any words. For these four, `text` is the source, for messages.
 */
export interface Arg {
  kind: 'literal' | 'expanded' | 'matched' | 'token' | 'text' | 'names' | 'unknown';
  text: string;
  listing?: Listing;
  /** Where its word ends in the line, unless it comes from a nested script. */
  end?: number;
}

export const isCertain = ({ kind }: Arg): boolean => kind === 'literal' || kind === 'expanded' || kind === 'matched';

export const literal = (text: string): Arg => ({ kind: 'literal', text });

export interface Touch {
  /** Absolute, with links and `..` not yet resolved. */
  path: string;
  effect: 'read' | 'write';
  descent?: Descent;
}

/** Files whose contents a git command shows or takes, though it does not name them. */
export interface GitReach {
  name: string;
  cwds: string[];
  /** Arguments with which git lists them. Without any, they could be any files. */
  lists?: string[][];
  /** All of them are both in the index and in the working tree. */
  isTracked?: boolean;
  /** It takes them from the working tree, so one that is gone does not count. */
  takes?: boolean;
  /** Where in the line it can be told to leave files out, and a path that it then needs as well. */
  exclusion?: { at?: number; beside?: string };
}

/** A command that would download a program, unless this option is put into the line. */
export interface Download {
  step: Step;
  program: string;
  option: string;
  at?: number;
}

/** One simple command. */
export interface Step extends Spelling {
  /** Each thing that it does, with the word that shows it. */
  does: Map<Doing, string>;
  /** The commands that it comes down to, without wrappers and leading options. */
  runs: string[][];
}

interface Spelling {
  /** Up to the first that was not typed out. */
  words: string[];
  more: boolean;
}

function spellingOf(args: Arg[]): Spelling {
  const typed = args.findIndex(({ kind }) => kind !== 'literal');
  return { words: args.slice(0, typed === -1 ? undefined : typed).map(({ text }) => text), more: typed !== -1 };
}

/** No timer can interrupt the reading of a line, and a host may run a tool whose hook takes too long. */
const MAX_READING_MS = 4000;

export class TooMuch extends Error {}

export class Effects {
  readonly steps: Step[] = [];
  readonly touches: Touch[] = [];
  readonly gitReaches: GitReach[] = [];
  readonly downloads: Download[] = [];
  /** The links that the line itself makes. They are not there yet, so a path through one cannot be followed. */
  readonly links: string[] = [];
  #current: Step | undefined;
  readonly #start_ms = performance.now();

  get isOverdue(): boolean {
    return performance.now() - this.#start_ms > MAX_READING_MS;
  }

  /** What `work` notes belongs to this command. A command that another one runs is part of that one. */
  within<Result>(args: Arg[], work: () => Result): Result {
    if (this.#current) return work();
    this.#current = { ...spellingOf(args), does: new Map(), runs: [] };
    this.steps.push(this.#current);
    try {
      return work();
    } finally {
      this.#current = undefined;
    }
  }

  /** What `work` notes belongs to commands of its own, so a pattern that covers this command does not cover those. */
  apart<Result>(work: () => Result): Result {
    const outer = this.#current;
    this.#current = undefined;
    try {
      return work();
    } finally {
      this.#current = outer;
    }
  }

  note(doing: Doing, word: string): void {
    this.within([], () => {
      const { does } = this.#current as Step;
      if (!does.has(doing)) does.set(doing, word);
    });
  }

  noteDownload(download: Omit<Download, 'step'>): void {
    this.downloads.push({ ...download, step: this.#current as Step });
  }

  noteRun(args: Arg[]): void {
    const words = args.filter(isCertain).map(({ text }) => text);
    const step = this.#current as Step;
    if (!step.words.every((word, index) => word === words[index])) step.runs.push(words);
  }
}

/** Where a program runs. */
export interface Place {
  effects: Effects;
  /** Each folder that it could run in: after `cd a; b`, there may be two. */
  cwds: string[];
  home: string;
  /** What its standard input holds, if that is known. */
  input?: Arg;
  /** Reads another command, or a script, that this one runs. Gives what that prints, if it is known. */
  run(args: Arg[], place: Place): Arg | undefined;
  runScript(script: string, place: Place): void;
}
