import type { Doing } from './effects.ts';
import type { Amounts } from './policy.ts';

type TargetKind = 'path' | 'tree' | 'url' | 'link' | 'email' | 'command' | 'id' | 'object';

/** One thing that is known of an argument. */
export interface Fact {
  /** `absent` stands for an element of a list that lacks the argument. */
  kind: TargetKind | 'quantity' | 'value' | 'absent';
  /** The argument's dotted name. A described call's resource has none. */
  arg?: string;
  /**
   * What may be shown: a path, a URL's origin, an address's domain, a command's program, `type:id` or a quantity.
   * A `value` is JSON, or a digest if it is free text.
   */
  value: string;
  /** A digest of the whole URL or address; for a command, one for each further word, joined by spaces. */
  rest?: string;
  /** A command whose words are not known before it runs. No pattern covers it. */
  opaque?: true;
  /** What the executor found that a command does. */
  does?: Doing[];
  /** The executor found these words in a line that is not plain. If `rest` ends in `?`, others follow. */
  derived?: true;
  /** The commands that it comes down to, each as a program and digests. */
  runs?: string[];
  /** What a command does to this path. */
  effect?: 'read' | 'write';
  /** The request of the call's task names this target. */
  requested?: true;
}

export type OwnerVerdict = 'allowed' | 'forbidden' | 'unverified';

/** All that a decision knows of a call. The event stores it whole, so replay needs no payload and no network. */
export interface Facts {
  subject?: string;
  task?: string;
  card?: string;
  session?: string;
  project?: string;
  /** Those of the project's worktrees that a target lies in, the innermost first. */
  worktrees?: string[];
  /** An agent sent it and chose its task, so its session is its subject. */
  by_agent?: true;
  tool: string;
  version?: string;
  /** The catalog definition that these facts were gathered under. A described call has none. */
  definition?: string;
  /** The executor saw another definition of the tool than the catalog has. */
  drifted?: true;
  /** The fingerprint that the tool's own server showed, where the catalog has none to compare it with. */
  upstream?: string;
  effect?: string;
  /** An `operation` that was stated for a catalog tool. */
  operation?: string;
  /** The arguments do not fit the tool. How is not recorded, since that could quote them. */
  invalid?: true;
  /** A path reaches the ledger's own data folder. */
  off_limits?: true;
  /** The executor keeps the tool away from what is excepted beneath each tree, so only the folder itself can be. */
  surveyed?: true;
  items: Fact[];
  /** What the call reserves, by unit. */
  quantities?: Amounts;
  owner?: OwnerVerdict;
  digest: string;
  /** The digest without the call's task and usage, where it has either. Holds and rejections are found by it. */
  action?: string;
  /** The same action, had each subject that delegated to this one sent it. */
  actions_above?: string[];
  /** A digest of the call's `attempt`. */
  attempt?: string;
  /** When a queued intent was published. */
  sent_at?: string;
  /** The id of the trace that the call was made in. No gate reads it, and no digest covers it. */
  trace?: string;
}

export const DIGEST_PREFIX = 'hmac:';

export const isTarget = (fact: Fact): boolean =>
  fact.kind !== 'value' && fact.kind !== 'quantity' && fact.kind !== 'absent';

export const effectClass = (effect: string): string => effect.slice(effect.lastIndexOf('.') + 1);

/** A class covers `noun.class`; anything else covers only itself. */
export const effectCovers = (granted: string, effect: string): boolean =>
  granted === effect || granted === effectClass(effect);

/** The result of such an effect is charged by its size. */
export const isFetch = (effect = ''): boolean => ['read', 'network'].includes(effectClass(effect));

/** A digest is 32 digits for the action, then the tool's definition. The action is the same when the tool changes. */
export const sameAction = (one: string, other: string): boolean => one.slice(0, 32) === other.slice(0, 32);
