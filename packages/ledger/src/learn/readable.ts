// The log keeps addresses, command words and free text as digests. A draft shows the text where that tells nothing
// new: the vault holds it, or it is a word that everybody types.

import { own, type ScopeDocument, type Tool } from '@permit/contracts';
import type { TenantVault } from '@permit/engine';
import { isDigest, type Secrets } from '@permit/policy';
import { digestsIn, withClearText } from '../views/digests.ts';
import type { Entry } from './entries.ts';

const SUBCOMMANDS = `add all apply audit bench blame branch build cat check checkout ci clean clippy clone commit compose
  config create delete deploy describe dev diff doc down exec fetch fmt format generate get grep help images info init
  inspect install lint list log logs ls ls-files merge mod outdated plan pods pr ps publish pull push rebase remote
  remove reset restore rev-parse rm run serve show start stash status stop switch sync tag test tidy typecheck
  uninstall up update upgrade validate verify version vet view watch`;
const ARGUMENTS = `. .. ./... - -- HEAD main master origin src lib tests docs dist package.json README.md pytest pip tsc
  vitest jest eslint -name -type -maxdepth --all --amend --cached --check --dry-run --fix --force --hard --help --json
  --name-only --no-pager --noEmit --oneline --porcelain --quiet --release --short --staged --stat --verbose --version`;

function commonWords(secrets: Secrets): Map<string, string> {
  const letters = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const flags = letters.flatMap((first) => ['', ...letters].map((second) => `-${first}${second}`));
  const counts = Array.from({ length: 101 }, (_, count) => [`${count}`, `-${count}`]).flat();
  const words = [...`${SUBCOMMANDS} ${ARGUMENTS}`.split(/\s+/), ...flags, ...counts];
  return new Map(words.map((word) => [secrets.digest('word', word), word]));
}

/** A word that means itself to a shell. A program that is a digest stays one, since its text could be a keyword. */
const PLAIN_WORD = /^[\w@%+=:,./-]+$/;

export async function readableScope(
  scope: ScopeDocument,
  tools: Map<string, Tool>,
  vault: TenantVault,
  secrets: Secrets,
): Promise<ScopeDocument> {
  const clear = await vault.get(digestsIn(JSON.stringify(scope)));
  const common = scope.commands && commonWords(secrets);
  const word = (digest: string, index: number): string => {
    const text = index > 0 ? (clear.get(digest) ?? common?.get(digest)) : undefined;
    return text !== undefined && PLAIN_WORD.test(text) ? text : digest;
  };
  const readable = <T extends Entry | null>(kind: string | undefined, entry: T): T | string => {
    if (typeof entry !== 'string') return entry;
    if (kind === 'command') return entry.split(' ').map(word).join(' ');
    const text = kind === 'email' ? withClearText(entry, clear) : entry;
    if (kind !== 'value' || !isDigest(entry) || !clear.has(entry)) return text.includes('*') ? entry : text;
    return JSON.parse(clear.get(entry) as string) as string;
  };

  const shown = structuredClone(scope);
  if (scope.emails) shown.emails = scope.emails.map((entry) => readable('email', entry));
  if (scope.commands) shown.commands = scope.commands.map((entry) => readable('command', entry));
  for (const [name, rules] of Object.entries(shown.args ?? {})) {
    for (const [arg, rule] of Object.entries(rules)) {
      if (Array.isArray(rule)) rules[arg] = rule.map((entry) => readable(own(tools.get(name)?.facts, arg), entry));
    }
  }
  return shown;
}
