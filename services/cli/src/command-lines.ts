// Commands that are printed for a person, or a client, to run.

import type { Globals } from './command.ts';

export const shellWords = (words: string[]): string =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');

/** The flags that name the same ledger again. A store's URL may hold a password, so it is left to `PERMIT_STORE`. */
export const ledgerFlags = ({ url, data, tenant }: Globals): string[] =>
  Object.entries({ url, data, tenant }).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));

const commandLine = (words: string[], options: Globals): string =>
  shellWords(['permit', ...words, ...ledgerFlags(options)]);

/** Grants the cards of a file afresh. */
export const renewalOf = (file: string, options: Globals): string => commandLine(['grant', '--new', file], options);

/** Sets up a coding agent's cards, or renews them. */
export const initOf = (host: string, subject: string, options: Globals): string =>
  commandLine(['init', host, '--subject', subject], options);

export const approvalOf = (call: string, options: Globals): string => commandLine(['approve', call], options);

/** It revokes every card that allows, so it must name the tenant that is damaged. It runs on a node, never through a URL. */
export const recoveryOf = ({ data, tenant }: Globals, checkpoint?: string): string =>
  commandLine(['recover', ...(checkpoint === undefined ? [] : ['--checkpoint', checkpoint])], { data, tenant });
