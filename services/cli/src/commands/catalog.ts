import type { Permit } from '@permit/client';
import { isRecord, Problem } from '@permit/contracts';
import { loadHook } from '@permit/gateway';
import type { Action } from '../command.ts';
import type { Output } from '../output.ts';
import { yamlLines } from '../yaml-text.ts';

const APPLY_CATALOG = 'permit catalog claude-code | permit apply -';

const print = (out: Output, tools: object[]): void => out.result({ tools }, yamlLines({ tools }));

export const catalogOf =
  (host: string): Action =>
  async ({ out }) =>
    print(out, (await loadHook()).HOSTS[host]?.tools ?? []);

const toolsOf = (card: unknown): unknown[] => (isRecord(card) && Array.isArray(card.tools) ? card.tools : []);

const bindsBash = (card: unknown): boolean =>
  toolsOf(card).includes('Bash') &&
  isRecord(card) &&
  isRecord(card.scope) &&
  (card.scope.commands ?? card.scope.programs) !== undefined;

/**
 * Only a catalog tool has commands, and a card pins its tools as they are at the grant. So a card for the commands of
 * a `Bash` that the catalog lacks could never allow one. The bundled tools that these cards name are added first.
 */
export async function supplyBuiltIns(permit: Permit, cards: unknown[], out: Output): Promise<void> {
  if (!cards.some(bindsBash)) return;
  const known = (await permit.catalog()).tools.map(({ name }) => name);
  if (known.includes('Bash')) return;
  const named = cards.flatMap(toolsOf);
  const tools = (await loadHook()).BUILT_IN_TOOLS.filter(({ name }) => named.includes(name) && !known.includes(name));
  await permit.apply([{ tools }]).catch((error: unknown) => {
    if (!(error instanceof Problem) || error.code !== 'forbidden') throw error;
    throw new Error(`Bash is not in the catalog, so nothing was granted. An admin adds it with: ${APPLY_CATALOG}`);
  });
  out.note(`Added to the catalog, as the coding agents have them: ${tools.map(({ name }) => name).join(', ')}.`);
}
