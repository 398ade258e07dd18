// One server in a client's configuration: as the user wrote it, and with the proxy in front of it.

import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename } from 'node:path';
import { parseArgs, parseEnv } from 'node:util';
import { isRecord, own } from '@permit/contracts';
import { parseHeader, type ServerOptions, type Variables } from '../../mcp-server.ts';
import type { Launch } from '../launch.ts';
import type { Entry } from './config.ts';

/** What the proxy is told. Variables such as `${TOKEN}` stand as they were written, for the client to fill in. */
export interface Proxied extends ServerOptions {
  command: string[];
  env: Record<string, unknown>;
  subject?: string;
  cwd?: string;
  cards?: string;
  task?: string;
  session?: string;
}

type Start = Pick<Launch, 'command' | 'args'>;

const TEXT_FLAGS = ['subject', 'name', 'account', 'cwd', 'task', 'session', 'cards'] as const;
const URL_FIELDS = ['url', 'httpUrl', 'serverUrl'];

/** Clients spell a remote server in several ways. Where it was not `type` and `url`, this variable keeps the spelling for `--remove`. */
const SPELLING = 'PERMIT_ENTRY';
const OUR_VARIABLES = /^PERMIT_(HEADER_\d+|UPSTREAM_TOKEN|ENTRY|KEY|STORE|KEYRING)$/;

const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

export const wordsOf = (entry: Entry): unknown[] =>
  [URL_FIELDS.map((field) => entry[field]).find(Boolean) ?? entry.command, entry.args ?? []].flat();

export const isGuarded = (entry: Entry): boolean =>
  ['mcp', '--subject', '--'].every((word) => wordsOf(entry).includes(word));

/** What an entry that `init` wrote tells the proxy. Nothing for any other entry. */
export function readGuarded(entry: Entry): Proxied | undefined {
  const words = wordsOf(entry).map(String);
  const start = words.findIndex((word, index) => word === 'mcp' && words[index + 1] === '--subject');
  if (start === -1 || !isGuarded(entry)) return undefined;
  const options = {
    ...Object.fromEntries(TEXT_FLAGS.map((flag) => [flag, { type: 'string' } as const])),
    header: { type: 'string', multiple: true },
    sse: { type: 'boolean' },
  } as const;
  try {
    const { values, positionals } = parseArgs({ args: words.slice(start + 1), options, allowPositionals: true });
    const proxied = { ...values, command: positionals, env: recordOf(entry.env) } as Proxied;
    return proxied.cards?.endsWith('.cards.yaml') ? proxied : undefined;
  } catch {
    return undefined;
  }
}

/** Throws if the proxy could not stand in for this entry. */
export function readUnguarded(entry: Entry): Proxied {
  const command = wordsOf(entry).map((word) => (typeof word === 'number' ? String(word) : word));
  if (!command.every((word) => typeof word === 'string')) throw new Error('It has no command or URL that can be read.');
  if (entry.headersHelper !== undefined) throw new Error('The proxy cannot run its headersHelper.');
  if (entry.oauth_resource ?? recordOf(entry.oauth).client_id)
    throw new Error('Codex takes its OAuth settings only beside a URL. Take them out, and give --client-id.');
  if (entry.type === 'ws') throw new Error('The proxy does not speak WebSocket.');
  const field = URL_FIELDS.find((one) => entry[one]);
  if (!field) return { command, env: recordOf(entry.env) };
  const spelling = [field, entry.type ?? []].flat().join(' ');
  const headers = Object.entries(recordOf(entry.headers)).map(([header, value], index) => ({
    header,
    value,
    variable: `PERMIT_HEADER_${index + 1}`,
  }));
  return {
    command,
    header: headers.map(({ header, variable }) => `${header}=${variable}`),
    sse: entry.type === 'sse' || undefined,
    // A token that the client's environment holds for some other server must not go to this one.
    env: {
      ...recordOf(entry.env),
      ...Object.fromEntries(headers.map(({ variable, value }) => [variable, value])),
      PERMIT_UPSTREAM_TOKEN: '',
      ...(!/^url (http|sse)$/.test(spelling) && { [SPELLING]: spelling }),
    },
  };
}

const without = (entry: Entry, fields: string[]): Entry =>
  Object.fromEntries(Object.entries(entry).filter(([field]) => !fields.includes(field)));

const withEnv = (entry: Entry, env: Entry): Entry => (Object.keys(env).length > 0 ? { ...entry, env } : entry);

/** A version manager keeps Node in a folder that is named after its version, and an upgrade takes that away. */
function surviving({ command, args }: Start): Start {
  if (!/\/[^/]*\d+\.\d+[^/]*\//.test(command)) return { command, args };
  return { command: '/bin/sh', args: ['-c', '[ -x "$0" ] && exec "$0" "$@"; exec node "$@"', command, ...args] };
}

/** `start` starts this program. Fields that the proxy has no use for stay. */
export function guardedEntry(before: Entry, proxied: Proxied, start: Start): Entry {
  const launch = surviving(start);
  const flags = [
    ...TEXT_FLAGS.flatMap((flag) => (proxied[flag] === undefined ? [] : [`--${flag}`, proxied[flag]])),
    ...(proxied.header ?? []).flatMap((header) => ['--header', header]),
    ...(proxied.sse ? ['--sse'] : []),
  ];
  const entry = {
    ...without(before, [...URL_FIELDS, 'headers']),
    ...(before.type !== undefined && { type: 'stdio' }),
    command: launch.command,
    args: [...launch.args, 'mcp', ...flags, '--', ...proxied.command],
  };
  return withEnv(entry, proxied.env);
}

export function unguardedEntry(
  guarded: Entry,
  { command: [first = '', ...args], env, header = [], sse }: Proxied,
): Entry {
  const own = Object.fromEntries(Object.entries(env).filter(([variable]) => !OUR_VARIABLES.test(variable)));
  const entry = withEnv(without(guarded, ['command', 'args', 'env']), own);
  if (!('PERMIT_UPSTREAM_TOKEN' in env) && !/^https?:/i.test(first))
    return { ...entry, command: first, ...(args.length > 0 && { args }) };
  const headers = [
    ...(env.PERMIT_UPSTREAM_TOKEN ? [['Authorization', `Bearer ${env.PERMIT_UPSTREAM_TOKEN}`]] : []),
    ...header.map(parseHeader).map(({ header: name, variable }) => [name, env[variable]]),
  ];
  const [field = 'url', type] = String(env[SPELLING] ?? `url ${sse ? 'sse' : 'http'}`).split(' ');
  return {
    ...entry,
    ...(type && { type }),
    [field]: first,
    ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
  };
}

/** For the terminal: a value that names no variable may be a secret. */
export function withoutSecrets(entry: Entry): Entry {
  const shown = (value: unknown): unknown => (/^(\w+ )?\$\{[\w:-]+\}$|^$/.test(String(value)) ? value : '(as it was)');
  const env = Object.entries(recordOf(entry.env)).map(([variable, value]) => [variable, shown(value)]);
  return withEnv(without(entry, ['oauth', 'auth']), Object.fromEntries(env));
}

/** Fills in variables as the clients do: `${NAME}`, `${NAME:-default}`, `${env:NAME}`, and the editors' folders. */
export function expanded(text: string): string {
  const project = process.cwd();
  const folders = {
    workspaceFolder: project,
    workspaceFolderBasename: basename(project),
    userHome: homedir(),
    CLAUDE_PROJECT_DIR: project,
  };
  return text.replace(/\$\{(?:env:)?([^}]*?)(?::-([^}]*))?\}/g, (whole, name: string, fallback?: string) => {
    const given = own(folders, name) ?? own(process.env, name);
    const value = fallback === undefined ? given : given || fallback;
    if (value === undefined)
      throw new Error(`${whole} has no value here. Set the variable ${name}, and run this again.`);
    return value;
  });
}

/** The variables that the client would give the server. One that has no value here is left to this shell's own. */
export function variablesOf({ envFile }: Entry, { env }: Proxied): Variables {
  const fromFile = typeof envFile === 'string' ? parseEnv(readFileSync(expanded(envFile), 'utf8')) : {};
  const given = Object.entries(env).flatMap(([variable, value]) => {
    const text = String(value);
    try {
      // Gemini CLI also takes a bare `$NAME`.
      return [
        [variable, expanded(text.replace(/\$(\w+)$/, (bare, name) => (name in process.env ? `\${${name}}` : bare)))],
      ];
    } catch (error) {
      if (variable.startsWith('PERMIT_HEADER_')) throw error;
      return [];
    }
  });
  return { ...fromFile, ...Object.fromEntries(given) };
}
