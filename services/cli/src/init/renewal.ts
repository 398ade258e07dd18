import type { Globals } from '../command.ts';

export const shellWords = (words: string[]): string =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');

const ledgerOf = ({ url, data, tenant }: Globals): string[] =>
  Object.entries({ url, data, tenant }).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));

/** The command that grants the cards of a file afresh, on the ledger that the options name. */
export const renewalOf = (file: string, options: Globals): string =>
  shellWords(['permit', 'grant', '--new', file, ...ledgerOf(options)]);

/** The command that sets up Claude Code's cards, or renews them. */
export const initOf = (subject: string, options: Globals): string =>
  shellWords(['permit', 'init', 'claude-code', '--subject', subject, ...ledgerOf(options)]);
