import { randomBytes } from 'node:crypto';
import { type Permit, unless } from '@permit/client';
import { type ChangeAnswer, isRecord } from '@permit/contracts';
import type { Action, Invocation } from '../command.ts';
import { type FileDocument, readFiles, sendDocuments } from '../files.ts';
import { withPermit } from '../open.ts';
import { table } from '../output.ts';
import { supplyBuiltIns } from './catalog.ts';

export const apply: Action = async (invocation) => {
  const documents = await readFiles(invocation.args);
  const answer = await withPermit(invocation, (permit) => sendDocuments(documents, permit.apply));
  const rows = answer.items.map(({ kind, name, result }) => [kind, name, result]);
  invocation.out.result(answer, table(['KIND', 'NAME', 'RESULT'], rows));
  if (answer.items.some(({ kind, result }) => result === 'changed' && kind !== 'object')) {
    invocation.out.say('Cards that name a changed tool or role are now stale. Grant them again with --new.');
  }
};

/** Cards of these files that are each other's parent or task stay so. Each id will start with `prefix`. */
export function withFreshIds(documents: FileDocument[], prefix = ''): FileDocument[] {
  const renamed = new Map<unknown, string>();
  return documents.map((document) => {
    const { value } = document;
    if (!isRecord(value) || (value.id !== undefined && typeof value.id !== 'string')) return document;
    const stem = value.id ?? ('actor' in value ? 'task' : 'card');
    const id = `${(stem.startsWith(prefix) ? stem : prefix + stem).slice(0, 180)}-${randomBytes(6).toString('hex')}`;
    const links = ['parent', 'task'].flatMap((field) =>
      value[field] !== undefined && renamed.has(value[field]) ? [[field, renamed.get(value[field])]] : [],
    );
    renamed.set(value.id, id);
    return { ...document, value: { ...value, ...Object.fromEntries(links), id } };
  });
}

export const grant: Action<{ new?: boolean }> = async (invocation) => {
  const { args, options, out } = invocation;
  const documents = await readFiles(args);
  const answers = await withPermit(invocation, async (permit) => {
    const cards = documents.map(({ value }) => value);
    await supplyBuiltIns(permit, cards, out);
    return sendDocuments(options.new ? withFreshIds(documents) : documents, permit.grant);
  });
  for (const answer of answers) {
    out.result(answer, [
      answer.message,
      ...(answer.task ? [`Its calls must name the task ${answer.task}. Tools: ${answer.tools.join(', ')}.`] : []),
    ]);
    for (const warning of answer.warnings) out.note(`warning: ${answer.id}: ${warning}`);
  }
};

export async function change(invocation: Invocation, work: (permit: Permit) => Promise<ChangeAnswer>): Promise<void> {
  // A ledger may be frozen before its first use, but whoever means to stop a running agent must hear of the slip.
  const answer = await withPermit(invocation, work, 'warn');
  invocation.out.result(answer, answer.message);
}

export const revoke: Action<{ role?: boolean; task?: boolean }> = (invocation) =>
  change(invocation, async (permit) => {
    const { args, options } = invocation;
    const [id] = args;
    if (options.role) return permit.revokeRole(id);
    if (options.task) return permit.closeTask(id);
    const missing = unless('not_found');
    const answer = (await permit.revokeCard(id).catch(missing)) ?? (await permit.revokeRole(id).catch(missing));
    if (!answer) throw new Error(`There is no card, task or role ${id}. See: permit cards`);
    return answer;
  });

export const freeze: Action = (invocation) => change(invocation, (permit) => permit.freeze());
export const unfreeze: Action = (invocation) => change(invocation, (permit) => permit.unfreeze());
