import type { Tool } from '@permit/contracts';
import { must, type View } from './state.ts';

/** A tool as the catalog has it now, with the hash of that definition. Neither, if it is not in the catalog. */
export function catalogEntry(view: View, name: string): { tool?: Tool; definition?: string } {
  const definition = view.get('tools', name)?.definition;
  return definition === undefined ? {} : { tool: must(view, 'definitions', definition), definition };
}

export const toolsOf = (view: View): Tool[] =>
  (view.get('names', 'tools') ?? []).map((name) => must(view, 'definitions', must(view, 'tools', name).definition));
