import { join, resolve } from 'node:path';
import { Duration } from '@permit/contracts';
import { loadHook } from '@permit/gateway';
import type { Action } from '../command.ts';
import { initOf, shellWords } from '../command-lines.ts';
import { withPermit } from '../open.ts';
import { optionOf, subjectOf } from '../options.ts';
import { grantCards, showSetup, trial } from './cards.ts';
import { claudeCodeCards } from './claude-code-cards.ts';
import { hasOurHook, hooksFor, withHooks } from './claude-code-settings.ts';
import { launchOf } from './launch.ts';
import { folderOf, projectFile, readSettings, readText, saveSettings, slugOf } from './project.ts';

/** The hook names paths of this machine, so it goes in the file that is not committed, unless a person moved it. */
function settingsFile(): string {
  const shared = resolve('.claude/settings.json');
  return hasOurHook(readText(shared) ?? '') ? shared : resolve('.claude/settings.local.json');
}

export const initClaudeCode: Action<{ subject?: string; ttl?: string; save?: boolean }> = async (invocation) => {
  const { options, out } = invocation;
  const subject = subjectOf(options);
  const ttl = optionOf('--ttl', Duration, options.ttl ?? '12h');
  const project = folderOf('.', 'The project');
  const { CLAUDE_CODE_TOOLS, SESSION_TOOLS, UNLISTED, TOOL_EVENTS, STOP_EVENTS } = await loadHook();

  const launch = await launchOf(options);
  const command = shellWords([launch.command, ...launch.args, 'hook', 'claude-code', '--subject', subject]);
  const config = { hooks: hooksFor(command, Object.keys(TOOL_EVENTS), STOP_EVENTS) };
  const target = settingsFile();
  const settings = options.save ? withHooks(target, readSettings(target), config.hooks) : undefined;

  const file = projectFile(`${slugOf(subject)}-claude-code.cards.yaml`);
  const secret = join(project, '.env');
  const { cards, denial } = await withPermit(invocation, async (permit) => {
    // A definition that is there stays: the team may have added to it, and a change would make other cards stale.
    const known = (await permit.catalog()).tools;
    const tools = CLAUDE_CODE_TOOLS.filter(
      ({ name, effect }) => !known.some((tool) => tool.name === name && tool.effect === effect),
    );
    const { items } = await permit.apply([{ tools }]);
    for (const { name, result } of items) {
      if (result === 'changed')
        out.note(`warning: ${name} was another tool, and the cards that name it are now stale.`);
    }
    const wanted = claudeCodeCards({ subject, project, ttl, sessionTools: SESSION_TOOLS, unlisted: UNLISTED });
    const granted = await grantCards(permit, { subject, file, cards: wanted, shaped: options.ttl !== undefined }, out);
    return { cards: granted, denial: await trial(permit, { subject, tool: 'Read', args: { file_path: secret } }) };
  });

  if (settings) saveSettings(target, settings);
  if (settings?.disableAllHooks)
    out.note(`warning: ${target} has disableAllHooks, so nothing is guarded. Take it out.`);
  const renew = initOf(subject, options);
  const next = [
    launch.secrets.length > 0 && `Claude Code needs ${launch.secrets.join(' and ')} in its environment.`,
    launch.secrets.includes('PERMIT_KEY') &&
      'Give it an executor key, and an approver key as PERMIT_APPROVER_KEY: permit keys create NAME --as KIND',
    `Now restart Claude Code. When a card runs out, or after you edit one, run: ${renew}`,
  ].filter((line) => line !== false);
  const setup = { subject, cards, files: { cards: file }, denial, config, saved: settings ? target : null, renew };
  showSetup(out, setup, { tried: `read ${secret}`, where: target, next });
};
