// `permit init HOST --remove`.

import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Permit } from '@permit/client';
import { type Host, loadHook } from '@permit/gateway';
import type { Invocation } from '../../command.ts';
import { counted } from '../../describe.ts';
import { policyFile, readState, stateFile } from '../../hook/project.ts';
import { withPermit } from '../../open.ts';
import { subjectOf } from '../../options.ts';
import { folderOf, readSettings, readText, saveSettings } from '../project.ts';
import { withSandbox } from './claude-code.ts';
import { defaultPolicy } from './default-policy.ts';
import { undoExclusion } from './git-exclude.ts';
import { revokeHeld } from './held.ts';
import { filesWithHook, saveOrRemove, subjectsOf, withHooks } from './settings.ts';

function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

/** The policy serves every host, and a subject's cards each host that names it. Both stay for as long as one does. */
export async function remove(host: Host, invocation: Invocation<{ subject?: string }>): Promise<void> {
  const { options, out } = invocation;
  const project = folderOf('.', 'The project');
  const { HOSTS, isTracked } = await loadHook();
  const { sandbox = {}, ...state } = readState(project);
  const others = Object.values(HOSTS).filter((other) => other !== host && filesWithHook(other, project).length > 0);
  const isLast = others.length === 0;
  const inUse = others.flatMap((other) => subjectsOf(other, project));
  const known = [options.subject ?? [], state.subjects ?? state.subject ?? [], subjectsOf(host, project)].flat();
  const subjects = [...new Set(known.length > 0 ? known : [undefined])]
    .map((subject) => subjectOf({ subject }))
    .filter((subject) => !inUse.includes(subject));
  const isClaudeCode = host.name === 'claude-code';
  const local = join(project, host.settingsFiles[0] as string);
  const edits = host.settingsFiles
    .map((name) => join(project, name))
    .filter((file) => existsSync(file))
    .map((file) => {
      const before = readSettings(file);
      const unhooked = withHooks(host, file, before, {});
      return {
        file,
        before,
        after: isClaudeCode && file === local ? withSandbox(file, unhooked, sandbox, {})[0] : unhooked,
      };
    })
    .filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));

  const revoke = (permit: Permit): Promise<string[]> => revokeHeld(permit, subjects, project);
  const revoked = subjects.length > 0 ? await withPermit(invocation, revoke, 'empty') : [];
  for (const { file, after } of edits) saveOrRemove(file, after);
  undoExclusion(project, host.settingsFiles[0] as string);
  const file = policyFile(project);
  if (isLast) {
    rmSync(dirname(stateFile(project)), { recursive: true, force: true });
    const text = readText(file) ?? '';
    if (text === (await defaultPolicy(/^ttl: (.*)$/m.exec(text)?.[1])) && !isTracked(file)) rmSync(file);
    for (const folder of new Set([file, ...edits.map((edit) => edit.file)].map(dirname))) removeIfEmpty(folder);
  } else {
    const left = { ...state, subject: inUse[0], subjects: inUse, host: others[0]?.name };
    saveSettings(stateFile(project), isClaudeCode ? left : { ...left, sandbox });
  }
  const changed = edits.map((edit) => edit.file);
  out.result({ changed, revoked, kept: existsSync(file) ? file : null }, [
    changed.length > 0
      ? `Took the hook out of ${changed.join(' and ')}.`
      : `${host.title} has no hook in this project.`,
    subjects.length > 0
      ? `Revoked ${counted(revoked.length, 'card')}.`
      : 'The cards stay, since another host uses them.',
    ...(existsSync(file) ? [`${file} stays.`] : []),
  ]);
}
