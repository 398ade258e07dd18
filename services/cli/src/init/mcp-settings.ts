import { resolve } from 'node:path';
import { isRecord, own } from '@permit/contracts';
import type { Output } from '../output.ts';
import { readSettings, saveSettings } from './project.ts';

type Entry = Record<string, unknown>;

export const SETTINGS = '.mcp.json';

const wordsOf = (entry: unknown): unknown[] =>
  isRecord(entry) ? [entry.url ?? entry.command, entry.args ?? []].flat() : [];
const isGuarded = (entry: unknown): boolean =>
  ['mcp', '--subject', '--'].every((word) => wordsOf(entry).includes(word));

/** The project's servers, if `name` can be saved among them with nothing lost. */
export function serversIn(settings: Entry, name: string): Entry {
  const { mcpServers = {} } = settings;
  if (!isRecord(mcpServers)) throw new Error(`${SETTINGS}: mcpServers must be an object. Nothing was changed.`);
  const taken = own(mcpServers, name);
  if (taken !== undefined && !isGuarded(taken))
    throw new Error(
      `${SETTINGS} has another server named ${name}. Nothing was changed: rename it, or choose another subject.`,
    );
  return mcpServers;
}

export function saveServer(name: string, entry: Entry, given: string[], out: Output): void {
  const settings = readSettings(resolve(SETTINGS));
  const servers = serversIn(settings, name);
  const before = (own(servers, name) ?? {}) as Entry;
  const env = (before.env ?? entry.env) && { ...(entry.env as Entry), ...(before.env as Entry) };
  saveSettings(resolve(SETTINGS), { ...settings, mcpServers: { ...servers, [name]: { ...before, ...entry, env } } });
  const program = given.slice(1).find((word) => !word.startsWith('-')) ?? given[0];
  for (const [other, server] of Object.entries(servers)) {
    if (isGuarded(server) || !wordsOf(server).includes(program)) continue;
    out.note(`warning: ${other} in ${SETTINGS} seems to reach the same server with no guard. Remove it.`);
  }
}
