// A restriction with a slip in a name would forbid nothing, and nobody would notice.

import { invalid } from '@permit/contracts';
import { foldCase, oneForm, type View } from '@permit/core';
import { distance } from 'fastest-levenshtein';

const letters = (name: string): string => foldCase(name.normalize('NFKC')).replace(/[^\p{L}\p{N}]/gu, '');
const sorted = (text: string): string => [...text].sort().join('');
const withoutNumbers = (text: string): string => text.replace(/\d+/g, '0');

function isSlip(one: string, other: string): boolean {
  if (one === other) return true;
  // `report-1` and `report-2` are two names.
  if (Math.abs(one.length - other.length) > 2 || withoutNumbers(one) === withoutNumbers(other)) return false;
  const edits = distance(one, other);
  const shorter = Math.min(one.length, other.length);
  return (edits === 1 && shorter >= 3) || (edits === 2 && (shorter >= 12 || sorted(one) === sorted(other)));
}

/** False for a name that is like none of `known`, which may be restricted in advance. */
export function isKnownName(name: string, known: string[], what: string): boolean {
  if (known.some((other) => oneForm(other) === oneForm(name))) return true;
  const given = letters(name);
  const meant = known.find((other) => isSlip(given, letters(other)));
  if (meant === undefined) return false;
  throw invalid(`there is no ${what} ${name}. Did you mean ${meant}? If not, add a tool with it to the catalog first`);
}

/** A tool is known from the catalog, or from a card that has allowed it. */
export const isKnownTool = (view: View, name: string): boolean =>
  view.get('tools', name) !== undefined ||
  isKnownName(name, [...(view.get('names', 'tools') ?? []), ...(view.get('names', 'granted') ?? [])], 'tool');
