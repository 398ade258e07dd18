import { homedir } from 'node:os';
import { join } from 'node:path';
import type { PlannedCard } from './cards.ts';
import { examplesIn, guardedPaths, SECRETS } from './excepted.ts';

const MIB = 1024 * 1024;

const GUARD = ['**/.permit', '**/.claude/settings*.json', '**/.git/hooks'];
/** Each of these can make the host or git run a command that no hook sees. */
const RUN_UNSEEN = ['**/.git', ...['hooks', 'agents', 'commands', 'skills'].map((name) => `**/.claude/${name}`)];

/** `paths` does not bind a command, so none of these is a program whose job is to print or change a named file. */
const COMMANDS = [
  ...['cd *', 'pwd', 'ls *', 'echo *', 'which *', 'mkdir *', 'true', 'sort', 'uniq', 'wc -l', 'head', 'tail'],
  ...['head', 'tail'].flatMap((program) =>
    [5, 10, 20, 30, 50, 100].flatMap((n) => [`${program} -${n}`, `${program} -n ${n}`]),
  ),
  ...['status *', 'diff *', 'log *', 'show *', 'add *', 'commit *', 'branch', 'branch --show-current'].map(
    (rest) => `git ${rest}`,
  ),
  ...['npm', 'pnpm', 'yarn'].flatMap((program) => [`${program} test *`, `${program} run *`]),
  ...['tsc', 'vitest', 'jest', 'eslint'].map((program) => `npx ${program} *`),
  ...['node --test *', 'pytest *', 'python -m pytest *', 'python3 -m pytest *', 'make', 'make test', 'make build'],
  ...['build', 'check', 'test', 'clippy'].map((verb) => `cargo ${verb} *`),
  ...['build', 'test', 'vet'].map((verb) => `go ${verb} *`),
];

interface Wishes {
  subject: string;
  project: string;
  ttl: string;
  /** The tools that act only on the agent's session, and the one that stands for all that the catalog lacks. */
  sessionTools: string[];
  unlisted: string;
}

export function claudeCodeCards({ subject, project, ttl, sessionTools, unlisted }: Wishes): PlannedCard[] {
  // The host keeps its plans, and its notes on this project, in a folder of its own.
  const host = process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
  const notes = join(host, 'projects', project.replace(/[^A-Za-z0-9]/g, '-'));
  const plans = `${join(host, 'plans')}/*.md`;
  // The host's worktrees lie in .claude, so only parts of that are carved out.
  const program = guardedPaths([project]).filter((path) => path !== join(project, '.claude'));
  const cards: Omit<PlannedCard, 'subject'>[] = [
    // First, because a refusal names the newest card that the call failed on.
    {
      id: 'examples',
      tools: ['Read', 'Write', 'Edit'],
      operations: ['read', 'write'],
      scope: { paths: examplesIn(project) },
      limit: { calls: 200 },
    },
    {
      id: 'read',
      tools: ['Read', 'Glob', 'Grep', 'LS'],
      operations: ['read'],
      scope: { paths: [`${project}/**`, `${notes}/**`, plans], except: [...SECRETS, ...GUARD] },
      limit: { calls: 5000, bytes: 500 * MIB },
      otherwise: 'review',
    },
    {
      id: 'write',
      tools: ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'],
      operations: ['write'],
      scope: {
        paths: [`${project}/**`, `${notes}/memory/**`, plans],
        except: [...SECRETS, ...GUARD, ...RUN_UNSEEN, ...program],
      },
      limit: { calls: 2000, bytes: 50 * MIB },
    },
    {
      id: 'commands',
      tools: ['Bash', 'Monitor'],
      operations: ['execute'],
      scope: { commands: COMMANDS },
      limit: { calls: 2000 },
      otherwise: 'review',
    },
    {
      id: 'web',
      tools: ['WebFetch', 'WebSearch'],
      operations: ['network'],
      scope: { domains: [] },
      limit: { calls: 200 },
      otherwise: 'review',
    },
    { id: 'session', tools: sessionTools, operations: ['session.draft'], scope: {}, limit: { calls: 5000 } },
    {
      id: 'unlisted',
      tools: [unlisted],
      operations: ['unlisted.execute'],
      scope: { resources: [] },
      limit: { calls: 2000 },
      otherwise: 'review',
    },
  ];
  return cards.map(({ id, ...card }) => ({ id, subject, ...card, ttl }));
}
