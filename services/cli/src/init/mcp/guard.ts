// Sets up one MCP server: its catalog, its cards, and what the proxy is to be told.

import { resolve } from 'node:path';
import { type Permit, realPath } from '@permit/client';
import type { Call, CardView } from '@permit/contracts';
import { type Inspected, loadMcp, type Server } from '@permit/gateway';
import type { Output } from '../../output.ts';
import { grantCards, grantedFrom } from '../cards.ts';
import { folderOf, markOf, overlap, projectFile } from '../project.ts';
import { mcpCards, type Wishes } from './cards.ts';
import { applyCatalog, chooseName } from './catalog.ts';

/** What the user asked for, for every server alike. */
export interface Asked extends Pick<Wishes, 'subject' | 'ttl' | 'read' | 'write' | 'config'> {
  /** The user gave options that shape the cards. */
  shaped: boolean;
  acceptsDrafts: boolean;
}

export interface Found {
  server: Server;
  inspected: Inspected;
  /** The start of its files' names. */
  stem: string;
  /** See `CatalogPlan`. If all of these are taken, the last gets a mark of its own. */
  names: (string | undefined)[];
}

export interface Guarded {
  name?: string;
  files: { catalog: string; cards: string };
  cards: CardView[];
  /** The folder from which the server itself would read a relative path. */
  home: string;
  /** Something that its cards refuse, and the words for it. */
  trial: { call: Call; tried: string };
}

const OUTSIDE = '/outside/every/card.txt';

export const filesOf = (stem: string): Guarded['files'] => ({
  catalog: projectFile(`${stem}.catalog.yaml`),
  cards: projectFile(`${stem}.cards.yaml`),
});

/** The folders that a bundled server keeps to by itself. */
async function servedBy({ server: { command, cwd = resolve() }, inspected }: Found): Promise<string[]> {
  const { bundledFor, foldersIn, repositoryOf } = await loadMcp();
  const bundled = bundledFor(inspected.info);
  if (bundled !== 'git') return bundled ? foldersIn(command, cwd).map((folder) => realPath(folder)) : [];
  const repository = repositoryOf(command, cwd);
  if (repository) return [repository];
  throw new Error('This folder is in no git repository. Give the git server one, with its --repository.');
}

export async function guardServer(permit: Permit, found: Found, asked: Asked, out: Output): Promise<Guarded> {
  const { server, inspected, stem } = found;
  const { subject, write, shaped } = asked;
  const { bundledFor, qualified, RESOURCE_TOOL, PROMPT_TOOL } = await loadMcp();
  const bundled = bundledFor(inspected.info);
  const files = filesOf(stem);
  const served = await servedBy(found);
  const given = [...asked.read, ...write];
  const read = given.length > 0 ? given : (served.length > 0 ? served : ['.']).map((one) => folderOf(one, '--read'));
  for (const folder of bundled === 'filesystem' && served.length > 0 ? given : []) {
    if (!served.some((one) => overlap(one, folder)))
      out.note(`warning: the filesystem server itself will refuse ${folder}. Add it to the folders of its command.`);
  }

  const names = [...found.names, `${found.names.at(-1)}-${markOf(files.cards).slice(0, 6)}`];
  const plan = {
    subject,
    file: files.catalog,
    inspected,
    names,
    acceptsDrafts: asked.acceptsDrafts,
    held: await grantedFrom(permit, subject, files.cards),
  };
  const name = await chooseName(permit, plan);
  if (name !== names[0] && plan.held.length === 0)
    out.note(`Another server has tools of the same names, so those of this one are ${name}/TOOL.`);
  const tools = await applyCatalog(permit, plan, name, out);
  const resources = inspected.lists.includes('resources') ? qualified(name, RESOURCE_TOOL) : undefined;
  const prompts = inspected.lists.includes('prompts') ? qualified(name, PROMPT_TOOL) : undefined;
  const repository = bundled === 'git' ? served[0] : undefined;
  const cards = mcpCards(tools, { ...asked, read, command: server.command, bundled, repository, resources, prompts });
  if (cards.length === 0) throw new Error('This server lists no tools, so there is nothing to grant.');

  const trial =
    bundled === 'filesystem'
      ? { call: { tool: qualified(name, 'read_text_file'), args: { path: OUTSIDE } }, tried: `read ${OUTSIDE}` }
      : { call: { tool: 'ungranted_tool', args: {} }, tried: 'use a tool that no card names' };
  return {
    name,
    files,
    cards: await grantCards(permit, { subject, file: files.cards, cards, shaped }, out),
    home: served[0] ?? server.cwd ?? resolve(),
    trial,
  };
}
