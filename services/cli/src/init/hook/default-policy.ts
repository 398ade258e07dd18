import { GUARD_NAMES, loadHook, SECRET_NAMES, TEMPLATE_NAMES } from '@permit/gateway';

const MCP_SETTINGS = ['.mcp.json', '.cursor/mcp.json', '.vscode/mcp.json'];

const RUNS_LATER = [
  ...[
    '.git',
    '.gitmodules',
    '.husky',
    '.githooks',
    '.pre-commit-config.yaml',
    '*lefthook*.y*ml',
    '.github/workflows',
    '.github/actions',
  ],
  ...[
    '.gitlab-ci.yml',
    '.circleci',
    '.buildkite',
    '.travis.yml',
    '.drone.yml',
    '.cirrus.yml',
    '.woodpecker*',
    '.gitea/workflows',
    '.forgejo/workflows',
    'Jenkinsfile',
    'azure-pipelines.yml',
    'bitbucket-pipelines.yml',
  ],
  ...['.vscode', '.devcontainer', '.cursor/hooks.json', '.gemini/settings.json', '.codex/rules'],
  ...['hooks', 'agents', 'commands', 'skills'].map((name) => `.claude/${name}`),
];

export const anywhere = (names: string[]): string[] => names.map((name) => `**/${name}`);

const lines = (patterns: string[]): string => patterns.map((pattern) => `    - "${pattern}"`).join('\n');

/** It has no path of this machine, so it can be committed. */
export async function defaultPolicy(ttl = '12h'): Promise<string> {
  const { BUILT_IN_TOOLS, SESSION_TOOLS, UNLISTED } = await loadHook();
  const working = BUILT_IN_TOOLS.filter(({ effect }) => /^(file|shell)\./.test(effect)).map(({ name }) => name);
  return `# What a coding agent may do in this project. After a change, run permit init again.
# A relative path starts at this file, and stands for the same place in each of the project's folders.
id: work
tools: [${working.join(', ')}]
operations: [read, write, execute]
scope:
  paths:
    - ../**
  # What commands may do unasked. Others are: run, install, fetch, network, destroy.
  programs: [read, write, build]
  # Commands that pass whatever they do, such as: git fetch *
  commands: []
  # Never read or changed. A pattern with "!" is spared.
  except:
${lines([...anywhere([...SECRET_NAMES, ...GUARD_NAMES]), ...anywhere(TEMPLATE_NAMES).map((pattern) => `!${pattern}`)])}
  # Never changed.
  read_only:
${lines(anywhere(MCP_SETTINGS))}
  # Changed only with your yes, since these run later and with more rights.
  review_writes:
${lines(anywhere(RUNS_LATER))}
limit: { calls: 10000, bytes: ${500 * 1024 * 1024} }
otherwise: review
prompt: [approve, renew]
ttl: ${ttl}
---
id: web
tools: [WebFetch, WebSearch]
operations: [network]
scope:
  domains: []
limit: { calls: 500 }
otherwise: review
prompt: [approve, renew]
ttl: ${ttl}
---
id: session
tools: [${SESSION_TOOLS.join(', ')}]
operations: [session.draft]
scope: {}
limit: { calls: 5000 }
prompt: [renew]
ttl: ${ttl}
---
# Every other tool, and arguments that the catalog lacks.
id: unlisted
tools: [${UNLISTED}]
operations: [unlisted.execute]
scope:
  # Those that pass, such as: tool:mcp__github__*
  resources: []
limit: { calls: 2000 }
otherwise: review
prompt: [approve, renew]
ttl: ${ttl}
`;
}
