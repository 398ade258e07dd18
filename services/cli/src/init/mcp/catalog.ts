// The catalog file of one guarded server, and the name that keeps its tools apart from those of other servers.

import { existsSync } from 'node:fs';
import type { Permit } from '@permit/client';
import { type ApplyAnswer, type CardView, everyItem, isRecord, LIMITS, type Tool } from '@permit/contracts';
import { type Inspected, loadMcp } from '@permit/gateway';
import { isMap, isSeq, parseAllDocuments } from 'yaml';
import { DRAFT_HEADER, draftOf } from '../../commands/mcp-catalog.ts';
import { type FileDocument, readFiles, sendDocuments } from '../../files.ts';
import { type Output, table } from '../../output.ts';
import { saysYes } from '../../question.ts';
import { yamlOf } from '../../yaml-text.ts';
import { readText, saveText, setAside } from '../project.ts';

const MAX_FILE_BYTES = 16 * 1024 * 1024;

export interface CatalogPlan {
  subject: string;
  file: string;
  inspected: Inspected;
  /** The names that the server could go by, the best first. `undefined` leaves its tools their own names. */
  names: (string | undefined)[];
  /** The cards that its card file has given before. */
  held: CardView[];
  /** The guesses of a new draft count as checked. */
  acceptsDrafts: boolean;
}

/** A server keeps the name that it had. A new one takes the first that shares no definition or right with another. */
export async function chooseName(
  permit: Permit,
  { subject, inspected, names, held }: CatalogPlan,
): Promise<string | undefined> {
  const { ledgerName, fingerprintsOf } = await loadMcp();
  if (held.length > 0)
    return names.find((name) => name && held.some(({ tools }) => tools.some((tool) => tool.startsWith(`${name}/`))));
  const granted = new Set<string>();
  for await (const { id, tools } of everyItem((after) => permit.cards({ subject, after, limit: 1000 })))
    if (id.startsWith('init-')) for (const tool of tools) granted.add(tool);
  const known = new Map((await permit.catalog()).tools.map(({ name, upstream }) => [name, upstream]));
  const isFree = (name?: string): boolean =>
    inspected.tools.every((tool) => {
      const wanted = ledgerName(name, tool.name) ?? '';
      return !granted.has(wanted) && (!known.has(wanted) || known.get(wanted) === fingerprintsOf(tool).meaning);
    });
  return names.at(names.findIndex(isFree));
}

/** Edits are kept once the project is set up. A file that came with it could call a write a read. */
function saveBundled({ file, held }: CatalogPlan, tools: Tool[], out: Output): void {
  const [before, text] = [readText(file), yamlOf({ tools })];
  if (before === text || (before !== undefined && held.length > 0)) return;
  if (before !== undefined) setAside(file, out);
  saveText(file, text);
}

/** Another server may have taken a name since the draft was written. Tells whether that changed the file. */
async function rename({ file, inspected, names }: CatalogPlan, name: string | undefined): Promise<boolean> {
  const { ledgerName } = await loadMcp();
  const renamed = new Map<unknown, string | undefined>(
    [...names, name].flatMap((old) =>
      inspected.tools.map((tool) => [ledgerName(old, tool.name), ledgerName(name, tool.name)] as const),
    ),
  );
  const documents = parseAllDocuments(readText(file) ?? '');
  const tools = documents
    .map((document) => document.get('tools'))
    .flatMap((list) => (isSeq(list) ? list.items.filter(isMap) : []));
  const moved = tools.filter((tool) => (renamed.get(tool.get('name')) ?? tool.get('name')) !== tool.get('name'));
  for (const tool of moved) tool.set('name', renamed.get(tool.get('name')));
  if (moved.length > 0) saveText(file, documents.map((document) => document.toString({ lineWidth: 0 })).join(''));
  return moved.length > 0;
}

/** The catalog of a large server is more than one request may hold. */
function inParts(document: FileDocument): FileDocument[] {
  const { value, lineOf } = document;
  if (!isRecord(value) || !Array.isArray(value.tools)) return [document];
  const { tools } = value;
  const starts = [0];
  let bytes = 0;
  for (const [index, tool] of tools.entries()) {
    if (bytes > LIMITS.append_bytes / 2) {
      starts.push(index);
      bytes = 0;
    }
    // Each tool is an event, with some fields of its own.
    bytes += Buffer.byteLength(JSON.stringify(tool)) + 500;
  }
  return starts.map((start, part) => ({
    ...document,
    value: { ...value, tools: tools.slice(start, starts[part + 1]) },
    lineOf: (path) =>
      lineOf(path.map((step, depth) => (depth === 1 && typeof step === 'number' ? step + start : step))),
  }));
}

/** Shows the guesses to whoever can accept them now. Otherwise they stay marked in the file, and this throws. */
async function saveDraft(
  { file, inspected, acceptsDrafts }: CatalogPlan,
  name: string | undefined,
  out: Output,
): Promise<void> {
  const tools = await draftOf(inspected, name, out);
  const draft = [...DRAFT_HEADER, yamlOf({ tools })].join('\n');
  // A file that differs has a person's edits, or came with the project.
  if ((readText(file) ?? draft) !== draft) return;
  if (acceptsDrafts || process.stdin.isTTY) {
    const factsOf = ({ facts }: Tool): string =>
      Object.entries(facts)
        .map((pair) => pair.join(': '))
        .join(', ');
    const rows = tools.map((tool) => [tool.name, tool.effect, factsOf(tool) || undefined]);
    out.note('No catalog is bundled for this server. These are guesses, from its own names and hints:');
    for (const line of table(['TOOL', 'EFFECT', 'CHECKED ARGUMENTS'], rows)) out.note(`  ${line}`);
    if (acceptsDrafts || (await saysYes('Each read will pass unasked. Are they right?'))) {
      saveText(file, yamlOf({ tools: tools.map(({ guess: _, ...tool }) => tool) }));
      return;
    }
  }
  saveText(file, draft);
  throw new Error(
    `No catalog is bundled for this server, so nothing is granted yet. A draft is in ${file}. Check each tool there, delete its "guess" line, and run this command again. To take the guesses as they are, add --accept-drafts.`,
  );
}

/** Writes the catalog file if need be, and applies it. Throws while a person has yet to check a draft. */
export async function applyCatalog(
  permit: Permit,
  plan: CatalogPlan,
  name: string | undefined,
  out: Output,
): Promise<Tool[]> {
  const { file, inspected } = plan;
  const mcp = await loadMcp();
  const bundled = mcp.bundledFor(inspected.info);
  if (inspected.tools.length === 0) return [];
  if (bundled) {
    saveBundled(plan, mcp.pinnedTo(bundled, inspected.tools, name), out);
  } else if (!existsSync(file) || (plan.acceptsDrafts && plan.held.length === 0)) {
    await saveDraft(plan, name, out);
  }
  // A slip in the file is reported with its line, before anything rewrites it.
  const given = await readFiles([file], MAX_FILE_BYTES);
  const documents = (await rename(plan, name)) ? await readFiles([file], MAX_FILE_BYTES) : given;
  const items: ApplyAnswer['items'] = [];
  for (const part of documents.flatMap(inParts)) items.push(...(await sendDocuments([part], permit.apply)).items);
  const changed = items.filter(({ result }) => result === 'changed').map((item) => item.name);
  if (changed.length > 0)
    out.note(`warning: these tools have changed, so other cards that name them are now stale: ${changed.join(', ')}`);
  const known = new Map((await permit.catalog()).tools.map((tool) => [tool.name, tool]));
  const tools = items.flatMap((item) => (item.kind === 'tool' && known.get(item.name)) || []);
  const stale = mcp.changedSince(tools, inspected.tools, name);
  if (stale.length > 0)
    throw new Error(
      `The server has changed ${stale.join(', ')} since ${file} was written. If you trust the change, move that file away and run this again. If it is another server, give it a --name.`,
    );
  return tools;
}
