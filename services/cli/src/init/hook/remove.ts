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
import { heldIn, revokeAll } from './held.ts';
import { filesWithHook, saveOrRemove, withHooks } from './settings.ts';

function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

/** The cards and the policy serve every host, so they stay for as long as one has its hook here. */
export async function remove(host: Host, invocation: Invocation<{ subject?: string }>): Promise<void> {
  const { options, out } = invocation;
  const project = folderOf('.', 'The project');
  const { HOSTS, isTracked } = await loadHook();
  const { sandbox = {}, ...state } = readState(project);
  const subject = subjectOf({ subject: options.subject ?? state.subject });
  const isLast = Object.values(HOSTS).every((other) => other === host || filesWithHook(other, project).length === 0);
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

  const revoke = async (permit: Permit): Promise<string[]> => {
    const held = await heldIn(permit, subject, project);
    await revokeAll(permit, held);
    return held.filter((card) => card.state === 'live').map(({ id }) => id);
  };
  const revoked = isLast ? await withPermit(invocation, revoke, 'empty') : [];
  for (const { file, after } of edits) saveOrRemove(file, after);
  const file = policyFile(project);
  if (isLast) {
    rmSync(dirname(stateFile(project)), { recursive: true, force: true });
    const text = readText(file) ?? '';
    if (text === (await defaultPolicy(/^ttl: (.*)$/m.exec(text)?.[1])) && !isTracked(file)) rmSync(file);
    for (const folder of new Set([file, ...edits.map((edit) => edit.file)].map(dirname))) removeIfEmpty(folder);
  } else if (isClaudeCode) {
    saveSettings(stateFile(project), state);
  }
  const changed = edits.map((edit) => edit.file);
  out.result({ changed, revoked, kept: existsSync(file) ? file : null }, [
    changed.length > 0
      ? `Took the hook out of ${changed.join(' and ')}.`
      : `${host.title} has no hook in this project.`,
    isLast ? `Revoked ${counted(revoked.length, 'card')}.` : 'The cards stay, since another host uses them.',
    ...(existsSync(file) ? [`${file} stays.`] : []),
  ]);
}
