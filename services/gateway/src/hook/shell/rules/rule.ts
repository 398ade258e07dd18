// A rule says what a line of the table cannot say about a program.

import type { Doing } from '@permit/contracts';
import { type Arg, type Descent, isCertain, type Place } from '../effects.ts';
import { has, type Invocation } from '../options.ts';

/** What holds for this invocation, in place of what its entry says. */
export interface Refinement {
  does?: Doing;
  operands?: string[];
  descent?: Descent;
  /** With no folder among its operands, it reads standard input and not the folder that it runs in. */
  searchesHere?: false;
  prints?: Arg;
}

export type Rule = (invocation: Invocation, place: Place) => Refinement | undefined;

/** The rule has judged the operands itself. */
export const HANDLED = { operands: ['printed*'] };
export const TOKEN: Arg = { kind: 'token', text: '' };

export const textsOf = (args: Arg[]): string[] => args.map((arg) => (isCertain(arg) ? arg.text : '*'));

export const filesOf = (invocation: Invocation): Arg[] =>
  invocation.operands.slice(has(invocation, '-e', '-f', '--regexp', '--file', '--files') ? 0 : 1);

export const followsWith = (invocation: Invocation, ...options: string[]): Descent['followsLinks'] =>
  has(invocation, ...options) ? 'all' : undefined;

export const each = (names: string, rule: Rule): Record<string, Rule> =>
  Object.fromEntries(names.split(',').map((name) => [name, rule]));
