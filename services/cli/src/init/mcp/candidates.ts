// The servers that `init mcp` is to guard, each started once to learn its tools.

import { basename, relative, resolve } from 'node:path';
import { isRecord } from '@permit/contracts';
import { loadMcp } from '@permit/gateway';
import type { Invocation } from '../../command.ts';
import {
  isServerName,
  nameOf,
  parseHeader,
  type ServerOptions,
  type SignInOptions,
  serverFrom,
  signInOf,
} from '../../mcp-server.ts';
import { anchored } from '../launch.ts';
import { markOf, slugOf } from '../project.ts';
import { type ClientConfig, DEFAULT_CONFIG, type Entry, type Listed } from './config.ts';
import { expanded, isGuarded, type Proxied, readGuarded, readUnguarded, variablesOf, wordsOf } from './entry.ts';
import type { Found } from './guard.ts';

export interface InitOptions extends ServerOptions, SignInOptions {
  subject?: string;
  read?: string[];
  write?: string[];
  cwd?: string;
  ttl?: string;
  config?: string;
  save?: boolean;
  acceptDrafts?: boolean;
  remove?: boolean;
}

export type Init = Invocation<InitOptions>;

/** A server that has answered, with its place in the configuration. */
export interface Candidate extends Found {
  path: string[];
  before?: Entry;
  proxied: Proxied;
  /** Relative paths start where the server would start them, unless `--cwd` says otherwise. */
  takesRelativePaths: boolean;
}

export const stemIn = ({ cards = '' }: Proxied): string => basename(cards, '.cards.yaml');

export async function fromCommand(invocation: Init, config: ClientConfig, subject: string): Promise<Candidate> {
  const { args, options, out } = invocation;
  const { inspect, bundledFor, isRemote } = await loadMcp();
  const name = nameOf(options);
  const listed = options.save ? config.servers() : [];
  const server = await serverFrom(args, options, { signIn: signInOf(invocation) });
  const inspected = await inspect(server);
  const bundled = bundledFor(inspected.info);
  const kind = bundled ?? slugOf(String(inspected.info.name ?? 'mcp'));
  const stem = name === undefined ? `${slugOf(subject)}-${kind}` : `${slugOf(subject)}.${slugOf(name)}`;
  const key = name ?? stem;
  const command = anchored(args, bundled !== undefined);

  const before = listed.find((one) => one.key === key)?.entry;
  if (before && !isGuarded(before))
    throw new Error(`${config.file} has another server named ${key}. Nothing was changed: give this one a --name.`);
  if (before && String(readGuarded(before)?.command) !== String(command))
    out.note(`warning: this replaces the command of ${key}. To guard both, give one of them a --name.`);
  const program = args.slice(1).find((word) => !word.startsWith('-')) ?? args[0];
  for (const other of listed.filter(({ entry }) => !isGuarded(entry) && wordsOf(entry).includes(program)))
    out.note(`warning: ${other.key} in ${config.file} seems to reach the same server with no guard. Remove it.`);

  const token = isRemote(args) && process.env.PERMIT_UPSTREAM_TOKEN ? ['PERMIT_UPSTREAM_TOKEN'] : [];
  const variables = [...token, ...(options.header ?? []).map((header) => parseHeader(header).variable)];
  const env = {
    ...Object.fromEntries(variables.map((one) => [one, config.reference(one)])),
    ...(before?.env as Entry),
  };
  return {
    server: { ...server, command },
    inspected,
    stem,
    names: name === undefined ? [undefined, kind] : [name],
    path: options.save ? config.pathFor(key) : ['mcpServers', key],
    before,
    proxied: { command, env, header: options.header, name },
    takesRelativePaths: bundled === 'git',
  };
}

export async function fromEntry(
  invocation: Init,
  { key, path, entry }: Listed,
  file: string,
  subject: string,
): Promise<Candidate> {
  const guarded = readGuarded(entry);
  const own = isServerName(key) && key.length <= 70 ? key : slugOf(key);
  const proxied = guarded ?? { ...readUnguarded(entry), name: own };
  const variables = variablesOf(entry, proxied);
  const oauth = isRecord(entry.oauth) ? entry.oauth : {};
  const client = { clientId: oauth.clientId?.toString(), callbackPort: oauth.callbackPort?.toString() };
  const signIn = signInOf({ ...invocation, options: { ...client, ...invocation.options } }, key);
  const server = {
    ...(await serverFrom(
      proxied.command.map(expanded),
      { ...proxied, data: invocation.options.data },
      { variables, signIn },
    )),
    env: variables,
    cwd: typeof entry.cwd === 'string' ? resolve(expanded(entry.cwd)) : undefined,
  };
  // Two files, or two places in one, may each have a server of this name.
  const place = [relative('.', file), ...path.slice(0, -1)].join();
  const mark = place === `${DEFAULT_CONFIG},mcpServers` ? '' : `.${markOf(place).slice(0, 6)}`;
  return {
    server,
    inspected: await (await loadMcp()).inspect(server),
    stem: guarded ? stemIn(guarded) : `${slugOf(subject)}.${slugOf(key)}${mark}`,
    names: guarded ? [nameOf(guarded), own] : [own],
    path,
    before: entry,
    proxied,
    takesRelativePaths: !guarded,
  };
}
