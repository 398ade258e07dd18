import type { Tool } from '@permit/contracts';
import { oneForm } from './names.ts';
import { must, type View } from './state.ts';

const spellings = new WeakMap<string[], Map<string, string>>();

/** The catalog's own spelling of a name. */
function spellingOf(view: View, name: string): string {
  const names = view.get('names', 'tools');
  if (!names) return name;
  if (!spellings.has(names)) spellings.set(names, new Map(names.map((one) => [oneForm(one), one])));
  return spellings.get(names)?.get(oneForm(name)) ?? name;
}

/** A tool as the catalog has it now, with the id of that definition. Neither, if it is not in the catalog. */
export function catalogEntry(view: View, name: string): { tool?: Tool; definition?: string } {
  const definition = (view.get('tools', name) ?? view.get('tools', spellingOf(view, name)))?.definition;
  return definition === undefined ? {} : { tool: must(view, 'definitions', definition), definition };
}

export const toolsOf = (view: View): Tool[] =>
  (view.get('names', 'tools') ?? []).map((name) => must(view, 'definitions', must(view, 'tools', name).definition));
