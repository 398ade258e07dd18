// Turns the questions that a person said yes to into lines of the project's policy file.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { relative } from 'node:path';
import type { Permit } from '@permit/client';
import { type CallView, type CardView, everyItem, isRecord } from '@permit/contracts';
import { scopeCovers } from '@permit/core';
import { loadHook } from '@permit/gateway';
import type { Action } from '../command.ts';
import { initOf, shellWords } from '../command-lines.ts';
import { findProject, policyFile, readState } from '../hook/project.ts';
import { heldIn } from '../init/hook/held.ts';
import { type Additions, addToPolicy, showAdditions } from '../init/hook/policy.ts';
import { subjectsOf } from '../init/hook/settings.ts';
import { within } from '../init/project.ts';
import { withPermit } from '../open.ts';
import { subjectOf } from '../options.ts';

const MAX_EXACT_WORDS = 6;

/** The command as it was. Where that would never come again, or only fetches, its subcommand with any further words. */
function patternOf(words: string[], isOpen: boolean): string | undefined {
  const isSimple = (word: string): boolean => /^[\w.][\w@+:,./-]*$|^-[\w-]+$/.test(word) && word.length <= 60;
  if (!isOpen && words.length <= MAX_EXACT_WORDS && words.every(isSimple)) return shellWords(words);
  const end = [...words, ''].findIndex((word) => !/^[a-z][a-z-]*$/.test(word));
  return end >= 2 ? `${words.slice(0, Math.min(end, 3)).join(' ')} *` : undefined;
}

async function commandsIn({ payload }: CallView, { scope }: CardView, project: string): Promise<string[]> {
  const { commandsOf, effectsOf, Table } = await loadHook();
  const text = isRecord(payload?.args) ? payload.args.command : undefined;
  if (typeof text !== 'string' || !scope.programs) return [];
  const table = new Table(readState(project).programs);
  return commandsOf(effectsOf({ text, cwd: String(payload?.cwd ?? project), home: homedir(), table }))
    .filter(({ does }) => does.some((doing) => !scope.programs?.includes(doing)))
    .filter(({ does }) => !does.includes('destroy') && !does.includes('unclear'))
    .flatMap(
      ({ words, more, does }) =>
        patternOf(words, more === true || (does.includes('fetch') && words[1] !== 'api')) ?? [],
    );
}

export const suggest: Action<{ subject?: string; save?: boolean }> = async (invocation) => {
  const { options, out } = invocation;
  const project = findProject(process.cwd());
  if (!project || !existsSync(policyFile(project)))
    throw new Error('There is no .permit/policy.yaml here. Run permit init first.');
  const subject = subjectOf({ subject: options.subject ?? readState(project).subject });
  const wanted: Required<Additions> = { commands: [], paths: [], review_writes: [], domains: [], resources: [] };
  const written: string[] = [];

  const gather = async (permit: Permit): Promise<void> => {
    const cards = new Map((await heldIn(permit, subject, project)).map((card) => [card.id, card]));
    for await (const call of everyItem((after) => permit.calls({ subject, after, limit: 1000 }))) {
      const card = cards.get(call.card ?? '');
      if (!card || call.review?.cause !== 'scope' || call.review.verdict !== 'approved') continue;
      if (call.facts.some(({ kind }) => kind === 'command'))
        wanted.commands.push(...(await commandsIn(call, card, project)));
      for (const fact of call.facts.filter((one) => !scopeCovers(card.scope, one))) {
        const { kind, value } = fact;
        if (kind === 'url' && call.tool === 'WebFetch') wanted.domains.push(value.replace(/^\w+:\/\//, ''));
        if (kind === 'id' && !value.includes('.')) wanted.resources.push(value);
        if ((kind !== 'path' && kind !== 'tree') || value.includes('*') || within(homedir(), value) || value === '/')
          continue;
        const path =
          (within(value, homedir()) ? `~/${relative(homedir(), value)}` : value) + (kind === 'tree' ? '/**' : '');
        wanted.paths.push(path);
        if ((fact.effect ?? call.effect)?.endsWith('write')) written.push(path);
      }
    }
  };
  await withPermit(invocation, gather, 'refuse');
  wanted.review_writes = wanted.paths.filter((path) => !written.includes(path));

  const file = policyFile(project);
  const lines = addToPolicy(file, wanted, options.save === true);
  const hooked = Object.values((await loadHook()).HOSTS).find((host) =>
    subjectsOf(host, project).includes(subject),
  )?.name;
  const next = options.save
    ? `To grant them, run: ${initOf(hooked ?? readState(project).host ?? 'claude-code', subject, options)}`
    : 'To add them, run this again with --save.';
  out.result(
    { file, lines, saved: options.save === true },
    Object.keys(lines).length === 0
      ? 'No question that was answered with yes gives a new line.'
      : [
          `${options.save ? 'Added to' : 'From the questions that were answered with yes, for'} ${file}:`,
          ...showAdditions(lines),
          next,
        ],
  );
};
