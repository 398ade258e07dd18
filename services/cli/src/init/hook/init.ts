// `permit init HOST`, for a coding agent with hooks.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Permit } from '@permit/client';
import { type CardView, Duration } from '@permit/contracts';
import { type Host, loadHook, SECRET_NAMES } from '@permit/gateway';
import type { Action, Invocation } from '../../command.ts';
import { initOf } from '../../command-lines.ts';
import { withFreshIds } from '../../commands/rights.ts';
import { counted, someOf } from '../../describe.ts';
import { sendDocuments } from '../../files.ts';
import { POLICY_CARD, policyFile, readState, stateFile } from '../../hook/project.ts';
import { withPermit } from '../../open.ts';
import { optionOf, subjectOf } from '../../options.ts';
import type { Output } from '../../output.ts';
import { grantedFrom, isEdited, showSetup, trial } from '../cards.ts';
import { launchOf } from '../launch.ts';
import { folderOf, readSettings, saveSettings, saveText, within } from '../project.ts';
import { allowedByHost, sandboxLists, withSandbox } from './claude-code.ts';
import { defaultPolicy } from './default-policy.ts';
import { excludeFromGit } from './git-exclude.ts';
import { earlierFile, heldIn, revokeAll, revokeHeld } from './held.ts';
import { consult, type Places, placesOf } from './places.ts';
import { addToPolicy, cardHere, readPolicy, showAdditions } from './policy.ts';
import { remove } from './remove.ts';
import { filesWithHook, hookCommand, hooksFor, subjectsOf, withHooks } from './settings.ts';

interface Options {
  subject?: string;
  ttl?: string;
  save?: boolean;
  allow?: boolean;
  importAllowed?: boolean;
  remove?: boolean;
}

/** A definition that is there stays: the team may have added to it, and a change would make other cards stale. */
async function supplyCatalog(permit: Permit, out: Output): Promise<void> {
  const known = (await permit.catalog()).tools;
  const tools = (await loadHook()).BUILT_IN_TOOLS.filter(
    ({ name, effect }) => !known.some((tool) => tool.name === name && tool.effect === effect),
  );
  for (const { name, result } of (await permit.apply([{ tools }])).items) {
    if (result === 'changed') out.note(`warning: ${name} was another tool, and the cards that name it are now stale.`);
  }
}

/** The file to grant. One that is there stays as it is, and so do edits to the file of release 0.1. */
async function chooseFile(
  permit: Permit,
  host: Host,
  subject: string,
  project: string,
  ttl: string | undefined,
  out: Output,
): Promise<string> {
  const [file, earlier] = [policyFile(project), earlierFile(subject)];
  if (existsSync(file)) return file;
  const used = (await grantedFrom(permit, subject, earlier)).length > 0 || readState(project).subject === subject;
  if (host.name === 'claude-code' && used && isEdited(earlier)) {
    out.note(
      `warning: ${earlier} was edited, and is granted as it stands. To be asked less, delete it and run this again.`,
    );
    return earlier;
  }
  if (existsSync(earlier)) out.note(`warning: ${earlier} is no longer used. The cards now come from ${file}.`);
  saveText(file, await defaultPolicy(ttl));
  return file;
}

/** A policy that came with someone else's project must not widen anything unnoticed. */
function warnOfReach(cards: CardView[], programs: string[], { folders, paths }: Places, out: Output): void {
  for (const { scope, otherwise, id } of cards.filter(({ decision }) => decision !== 'deny')) {
    const outside =
      scope.paths?.filter((path) => !paths.includes(path) && !folders.some((folder) => within(path, folder))) ?? [];
    const doings = scope.programs?.filter((doing) => !['read', 'write', 'build'].includes(doing)) ?? [];
    const beyond = [
      ...outside.filter((path) => !/\/claude-\d+\/|\/\.claude\//.test(path)),
      ...doings,
      ...[scope.commands, scope.domains, scope.resources].flatMap((list) => list ?? []),
      ...(otherwise === 'observe' ? ['all else'] : []),
    ];
    if (beyond.length > 0) out.note(`warning: ${id} lets more by than the default does: ${beyond.join(', ')}`);
    const shown = scope.paths ? SECRET_NAMES.filter((name) => !scope.except?.includes(`/**/${name}`)) : [];
    if (shown.length > 0) out.note(`warning: ${id} does not except these secrets: ${someOf(shown, 5)}`);
  }
  if (programs.length > 0)
    out.note(`warning: the policy says for itself what these programs do: ${programs.join('; ')}`);
}

async function setUp(host: Host, invocation: Invocation<Options>): Promise<void> {
  const { options, out } = invocation;
  const subject = subjectOf(options);
  const ttl = options.ttl === undefined ? undefined : optionOf('--ttl', Duration, options.ttl);
  const project = folderOf('.', 'The project');
  const { HOSTS, isTracked, permissionList } = await loadHook();
  const isClaudeCode = host.name === 'claude-code';

  // The hook names paths of this machine, so it goes in the file that is not committed, unless a person moved it.
  const local = join(project, host.settingsFiles[0] as string);
  const target = filesWithHook(host, project).at(-1) ?? local;
  const launch = await launchOf(options);
  const words = [host.name, '--subject', subject, '--project', project, ...(options.allow ? ['--allow'] : [])];
  const config = { hooks: await hooksFor(host, hookCommand(launch, words)) };
  const settings = options.save ? withHooks(host, target, readSettings(target), config.hooks) : undefined;
  // One that came with the project says nothing of this machine.
  const state = isTracked(stateFile(project)) ? {} : readState(project);
  // Settings that could not be saved are refused before anything is granted.
  if (settings && isClaudeCode) withSandbox(local, readSettings(local), {}, {});
  const places = await placesOf(
    project,
    Object.values(HOSTS).filter((one) => one === host || filesWithHook(one, project).length > 0),
  );
  const allowed = isClaudeCode ? allowedByHost(permissionList('allow', project, consult)) : {};

  // The new hook takes the place of one for another subject, whose cards then serve nobody.
  const inUse = [subject, ...Object.values(HOSTS).flatMap((one) => (one === host ? [] : subjectsOf(one, project)))];
  const replaced = settings ? subjectsOf(host, project).filter((one) => !inUse.includes(one)) : [];

  const secret = join(project, '.env');
  const { file, offered, cards, denial } = await withPermit(invocation, async (permit) => {
    await supplyCatalog(permit, out);
    const file = await chooseFile(permit, host, subject, project, ttl, out);
    // A file with a slip in it is refused before anything is added to it.
    await readPolicy(file);
    const offered = addToPolicy(file, allowed, options.importAllowed === true);
    const policy = await readPolicy(file);
    const held = await heldIn(permit, subject, project);
    const documents = policy.cards.map((card) => cardHere(card, { subject, places, ttl }));
    const answers = await sendDocuments(withFreshIds(documents, POLICY_CARD), permit.grant);
    for (const { id, warnings } of answers) for (const warning of warnings) out.note(`warning: ${id}: ${warning}`);
    await revokeAll(permit, held);
    await revokeHeld(permit, replaced, project);
    const subjects = [...new Set([state.subjects ?? state.subject ?? [], subject].flat())];
    Object.assign(state, { subject, subjects, host: host.name, programs: policy.programs });
    const cards = await Promise.all(answers.map(({ id }) => permit.getCard(id)));
    return {
      file,
      offered,
      cards,
      denial: await trial(permit, { subject, project, tool: 'Read', args: { file_path: secret } }),
    };
  });

  if (settings) saveSettings(target, settings);
  if (settings && isClaudeCode) {
    const wanted = sandboxLists(cards, [...places.folders, ...places.worktrees], launch.folder);
    const [sandboxed, added] = withSandbox(local, readSettings(local), state.sandbox ?? {}, wanted);
    saveSettings(local, sandboxed);
    state.sandbox = added;
  }
  if (settings && existsSync(local)) excludeFromGit(project, host.settingsFiles[0] as string);
  if (settings && isTracked(target))
    out.note(`warning: git tracks ${target}, which now has paths of this machine. Do not commit that change.`);
  saveText(join(dirname(stateFile(project)), '.gitignore'), '*\n');
  saveSettings(stateFile(project), state);
  warnOfReach(cards, Object.keys(state.programs ?? {}), places, out);
  if (settings?.disableAllHooks)
    out.note(`warning: ${target} has disableAllHooks, so nothing is guarded. Take it out.`);

  const renew = initOf(host.name, subject, options);
  const count = counted(Object.values(offered).flat().length, 'line');
  const offer = options.importAllowed
    ? `From ${host.title}'s list of what is allowed, the policy has gained ${count}:`
    : `${host.title}'s list of what is allowed would add ${count} to the policy. To take them in, add --import-allowed.`;
  const next = [
    ...(Object.keys(offered).length > 0 ? [offer, ...showAdditions(offered), ''] : []),
    ...(launch.secrets.length > 0 ? [`${host.title} needs ${launch.secrets.join(' and ')} in its environment.`] : []),
    ...(launch.folder ? [] : ['Give it an executor key: permit keys create NAME --as executor']),
    `${host.activation} After you edit the policy, run: ${renew}`,
  ];
  const setup = { subject, cards, files: { cards: file }, denial, config, saved: settings ? target : null, renew };
  showSetup(out, setup, { tried: `read ${secret}`, where: target, next });
}

export const initHost =
  (name: string): Action<Options> =>
  async (invocation) =>
    (invocation.options.remove ? remove : setUp)((await loadHook()).HOSTS[name] as Host, invocation);
