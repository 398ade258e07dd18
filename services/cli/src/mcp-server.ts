// The server that a command's options name, with its headers and its sign-in.

import { hash } from 'node:crypto';
import { resolve } from 'node:path';
import { type Login, loadMcp, type Server, type SignIn } from '@permit/gateway';
import type { Invocation } from './command.ts';
import { shellWords } from './command-lines.ts';
import { portOf } from './options.ts';

export interface ServerOptions {
  name?: string;
  /** Which sign-in to use. By default the one of this name. */
  account?: string;
  /** Each is `HEADER=VARIABLE`, so that no secret stands in a command line. */
  header?: string[];
  sse?: boolean;
}

export interface SignInOptions {
  clientId?: string;
  callbackPort?: string;
  scope?: string;
}

export type Variables = Record<string, string | undefined>;

export const isServerName = (name: string): boolean => /^\w[\w.-]{0,79}$/.test(name);

export function nameOf({ name }: ServerOptions): string | undefined {
  if (name === undefined || isServerName(name)) return name;
  throw new Error('--name must be up to 80 letters, digits, ".", "_" and "-".');
}

/** No message repeats what was typed, which may be the secret itself. */
export function parseHeader(given: string): { header: string; variable: string } {
  const [, header, variable] = /^([\w!#$%&'*+.^`|~-]+)=([A-Za-z_]\w*)$/.exec(given) ?? [];
  if (header && variable) return { header, variable };
  throw new Error('--header takes a name and the variable that holds its value, as in X-API-Key=WIKI_KEY.');
}

function headersOf({ header: given = [] }: ServerOptions, variables: Variables): Record<string, string> {
  const token = variables.PERMIT_UPSTREAM_TOKEN;
  const headers = given.map(parseHeader).map(({ header, variable }): [string, string] => {
    const lookUp = (name: string): string => {
      const value = variables[name];
      if (value === undefined)
        throw new Error(`--header ${header}: ${name === variable ? 'its variable' : name} is not set.`);
      return value;
    };
    // Codex leaves these as `init` wrote them.
    const fillsIn = variable.startsWith('PERMIT_HEADER_');
    return [header, lookUp(variable).replace(/\$\{(\w+)\}$/, (whole, name) => (fillsIn ? lookUp(name) : whole))];
  });
  return { ...(token && { authorization: `Bearer ${token}` }), ...Object.fromEntries(headers) };
}

export function signInOf({ options, out }: Invocation<SignInOptions>, server = 'the MCP server'): SignIn {
  const { clientId, callbackPort, scope } = options;
  return {
    show: (url) => out.note(`To sign in to ${server}, open this in a browser on this machine:\n  ${url}`),
    client: clientId === undefined ? undefined : { id: clientId, secret: process.env.PERMIT_OAUTH_SECRET },
    port: callbackPort === undefined ? undefined : portOf(callbackPort),
    scope,
  };
}

export const accountOf = ({ account, name }: ServerOptions): string => account ?? name ?? 'default';

/** Tokens lie in the data folder, which no card covers. */
export async function loginOf(url: string, options: ServerOptions & { data?: string }): Promise<Login> {
  const folder = resolve(options.data ?? (await import('@permit/ledger')).defaultDataFolder());
  const account = accountOf(options);
  return {
    file: resolve(folder, 'mcp-logins', `${hash('sha256', `${account}\n${url}`, 'hex').slice(0, 32)}.key`),
    // The model reads this line, and a URL's query may hold a key.
    command: shellWords([
      'permit',
      'mcp-login',
      '--data',
      folder,
      '--account',
      account,
      url.includes('?') ? 'URL' : url,
    ]),
  };
}

interface Setting {
  variables?: Variables;
  signIn?: SignIn;
}

export async function serverFrom(
  command: string[],
  options: ServerOptions & { data?: string },
  { variables = process.env, signIn }: Setting = {},
): Promise<Server> {
  const [url = ''] = command;
  if (!(await loadMcp()).isRemote(command)) {
    if (options.header?.length || options.sse)
      throw new Error('--header and --sse are for a server that is given by URL.');
    return { command };
  }
  const login = { ...(await loginOf(url, options)), signIn };
  return { command, headers: headersOf(options, variables), sse: options.sse, login };
}
