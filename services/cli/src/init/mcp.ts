import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Permit, realPath } from '@permit/client';
import { type CardView, Duration, type Tool } from '@permit/contracts';
import { loadMcp } from '@permit/gateway';
import { type Action, EXIT } from '../command.ts';
import { renewalOf } from '../command-lines.ts';
import { DRAFT_HEADER } from '../commands/catalog.ts';
import { readFiles, sendDocuments } from '../files.ts';
import { withPermit } from '../open.ts';
import { optionOf, subjectOf } from '../options.ts';
import type { Output } from '../output.ts';
import { yamlOf } from '../yaml-text.ts';
import { grantCards, grantedFrom, showSetup, trial } from './cards.ts';
import { anchored, launchOf } from './launch.ts';
import { mcpCards } from './mcp-cards.ts';
import { SETTINGS, saveServer, serversIn } from './mcp-settings.ts';
import { folderOf, projectFile, readSettings, readText, saveText, setAside, slugOf } from './project.ts';

interface InitOptions {
  subject?: string;
  read?: string[];
  write?: string[];
  cwd?: string;
  ttl?: string;
  save?: boolean;
}

const OUTSIDE = '/outside/every/card.txt';

/** Edits are kept once the project is set up. A file that came with it could call a write a read. */
function saveBundled(file: string, tools: Tool[], grantedBefore: CardView[], out: Output): void {
  const [before, text] = [readText(file), yamlOf({ tools })];
  if (before === text || (before !== undefined && grantedBefore.length > 0)) return;
  if (before !== undefined) setAside(file, out);
  saveText(file, text);
}

async function applyCatalog(permit: Permit, file: string, out: Output): Promise<Tool[]> {
  const { items } = await sendDocuments(await readFiles([file]), permit.apply);
  const changed = items.filter(({ result }) => result === 'changed').map(({ name }) => name);
  if (changed.length > 0)
    out.note(`warning: these tools have changed, so other cards that name them are now stale: ${changed.join(', ')}`);
  const { tools } = await permit.catalog();
  return items.flatMap((item) => tools.filter(({ name }) => item.kind === 'tool' && name === item.name));
}

export const initMcp: Action<InitOptions> = async (invocation) => {
  const { args, options, out } = invocation;
  const subject = subjectOf(options);
  const ttl = optionOf('--ttl', Duration, options.ttl ?? '12h');
  const read = (options.read ?? []).map((folder) => folderOf(folder, '--read'));
  const write = (options.write ?? []).map((folder) => folderOf(folder, '--write'));
  const cwd = options.cwd === undefined ? [] : ['--cwd', folderOf(options.cwd, '--cwd')];
  const shaped = read.length + write.length > 0 || options.ttl !== undefined;

  const mcp = await loadMcp();
  const { server, tools: offered } = await mcp.inspect(args);
  const bundled = mcp.isFilesystemServer(server);
  const name = `${slugOf(subject)}-${bundled ? 'filesystem' : slugOf(String(server.name ?? 'mcp'))}`;
  const files = { catalog: projectFile(`${name}.catalog.yaml`), cards: projectFile(`${name}.cards.yaml`) };
  if (options.save) serversIn(readSettings(resolve(SETTINGS)), name);

  if (offered.length === 0) throw new Error('This server lists no tools, so there is nothing to grant.');
  if (!bundled && !existsSync(files.catalog)) {
    saveText(files.catalog, DRAFT_HEADER + yamlOf({ tools: mcp.draftCatalog(offered).tools }));
    out.note(`No catalog is bundled for this server, so nothing is granted yet. A draft is in ${files.catalog}.`);
    out.note('Check each tool there, delete its "guess" line, and run this command again.');
    return EXIT.error;
  }

  const command = anchored(args, bundled);
  const named = bundled ? mcp.foldersIn(args) : [];
  if (read.length + write.length === 0)
    read.push(...(named.length > 0 ? named : ['.']).map((one) => folderOf(one, '--read')));
  const served = named.map((folder) => `${realPath(folder)}/`);
  for (const folder of served.length > 0 ? [...read, ...write] : []) {
    if (served.some((one) => `${folder}/`.startsWith(one) || one.startsWith(`${folder}/`))) continue;
    out.note(`warning: the server itself will refuse ${folder}. Add it to the folders of its command.`);
  }
  const { cards, denial } = await withPermit(invocation, async (permit) => {
    if (bundled)
      saveBundled(files.catalog, mcp.pinnedTo(offered), await grantedFrom(permit, subject, files.cards), out);
    const tools = await applyCatalog(permit, files.catalog, out);
    const stale = mcp.changedSince(tools, offered);
    if (stale.length > 0)
      throw new Error(
        `The server has changed ${stale.join(', ')} since ${files.catalog} was written. If you trust the change, move that file away and run this again.`,
      );
    const wanted = mcpCards(tools, { subject, ttl, read, write, command, bundled });
    const granted = await grantCards(permit, { subject, file: files.cards, cards: wanted, shaped }, out);
    const call = bundled ? { tool: 'read_text_file', args: { path: OUTSIDE } } : { tool: 'ungranted_tool', args: {} };
    return { cards: granted, denial: await trial(permit, { subject, ...call }) };
  });

  const launch = await launchOf(options);
  const secrets = [...launch.secrets, ...(process.env.PERMIT_UPSTREAM_TOKEN ? ['PERMIT_UPSTREAM_TOKEN'] : [])];
  const entry = {
    command: launch.command,
    args: [...launch.args, 'mcp', '--subject', subject, ...cwd, '--cards', files.cards, '--', ...command],
    ...(secrets.length > 0 && { env: Object.fromEntries(secrets.map((secret) => [secret, `\${${secret}}`])) }),
  };
  if (options.save) saveServer(name, entry, args, out);
  const config = { mcpServers: { [name]: entry } };
  const renew = renewalOf(files.cards, options);
  const next = [
    secrets.length > 0 && `The client needs ${secrets.join(' and ')} in its environment.`,
    secrets.includes('PERMIT_KEY') && 'Give it a key that only asks: permit keys create NAME --as executor',
    `Now restart the agent. When a card runs out, run this command again, or: ${renew}`,
  ].filter((line) => line !== false);
  const tried = bundled ? `read ${OUTSIDE}` : 'use a tool that no card names';
  const setup = { subject, cards, files, denial, config, saved: options.save ? resolve(SETTINGS) : null, renew };
  showSetup(out, setup, { tried, where: `${SETTINGS}, or to your client's own configuration`, next });
  return EXIT.ok;
};
