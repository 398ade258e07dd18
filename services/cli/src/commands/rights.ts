import { randomBytes } from 'node:crypto';
import { type Permit, unless } from '@permit/client';
import { type ChangeAnswer, isRecord, Problem } from '@permit/contracts';
import type { Action, Invocation } from '../command.ts';
import { type FileDocument, sendDocuments } from '../files.ts';
import { withPermit } from '../open.ts';
import { table } from '../output.ts';
import { readPolicy } from '../policy-files.ts';
import { supplyBuiltIns } from './catalog.ts';

export const apply: Action<{ prune?: boolean }> = async (invocation) => {
  const documents = await readPolicy(invocation.args);
  const { prune } = invocation.options;
  const answer = await withPermit(invocation, (permit) =>
    sendDocuments(documents, (values: Parameters<Permit['apply']>[0]) => permit.apply(values, { prune })),
  );
  const rows = answer.items.map(({ kind, name, result }) => [kind, name, result]);
  invocation.out.result(answer, table(['KIND', 'NAME', 'RESULT'], rows));
  if (answer.items.some(({ kind, result }) => result === 'changed' && (kind === 'tool' || kind === 'role'))) {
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

export const grant: Action<{ new?: boolean; replace?: boolean }> = async (invocation) => {
  const { args, options, out } = invocation;
  const { replace } = options;
  if (replace && options.new) throw new Error('Give --new or --replace, but not both.');
  const documents = await readPolicy(args);
  const answers = await withPermit(invocation, async (permit) => {
    const cards = documents.map(({ value }) => value);
    await supplyBuiltIns(permit, cards, out);
    return sendDocuments(options.new ? withFreshIds(documents) : documents, (values: Parameters<Permit['grant']>[0]) =>
      permit.grant(values, { replace }),
    );
  });
  for (const answer of answers) {
    out.result(answer, [
      answer.message,
      ...(answer.task && answer.tools.length > 0
        ? [`Its calls must name the task ${answer.task}. Tools: ${answer.tools.join(', ')}.`]
        : []),
    ]);
    for (const warning of answer.warnings) out.note(`warning: ${answer.id}: ${warning}`);
  }
};

export async function change(invocation: Invocation, work: (permit: Permit) => Promise<ChangeAnswer>): Promise<void> {
  const answer = await withPermit(invocation, work, 'refuse');
  invocation.out.result(answer, answer.message);
}

export const revoke: Action<{ role?: boolean; task?: boolean; guardrail?: boolean }> = (invocation) =>
  change(invocation, async (permit) => {
    const { args, options } = invocation;
    const [id] = args;
    if ([options.role, options.task, options.guardrail].filter(Boolean).length > 1)
      throw new Error('Give one of --role, --task and --guardrail.');
    if (options.guardrail) return permit.revokeGuardrail(id);
    if (options.role) return permit.revokeRole(id);
    if (options.task) return permit.closeTask(id);
    const missing = unless('not_found');
    const answer = (await permit.revokeCard(id).catch(missing)) ?? (await permit.revokeRole(id).catch(missing));
    if (answer) return answer;
    return permit.closeTask(id).catch((error: unknown) => {
      if (!(error instanceof Problem) || !error.message.startsWith('There is no task')) throw error;
      throw new Error(
        `There is no card, task or role ${id}. See: permit cards. A guardrail is lifted with --guardrail.`,
      );
    });
  });

export const freeze: Action = (invocation) => change(invocation, (permit) => permit.freeze());
export const unfreeze: Action = (invocation) => change(invocation, (permit) => permit.unfreeze());
