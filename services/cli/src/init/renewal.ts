import type { Globals } from '../command.ts';

export const shellWords = (words: string[]): string =>
  words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');

/** The command that grants the cards of a file afresh, on the ledger that the options name. */
export function renewalOf(file: string, { url, data, tenant }: Globals): string {
  const ledger = Object.entries({ url, data, tenant }).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
  return shellWords(['permit', 'grant', '--new', file, ...ledger]);
}
