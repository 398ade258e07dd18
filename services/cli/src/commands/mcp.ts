import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { resolve } from 'node:path';
import type { Permit } from '@permit/client';
import { Id, Problem } from '@permit/contracts';
import { type ListenOptions, loadMcp, type ProxyOptions } from '@permit/gateway';
import type { Action } from '../command.ts';
import { renewalOf } from '../command-lines.ts';
import { folderOf } from '../init/project.ts';
import { loginOf, nameOf, type ServerOptions, type SignInOptions, serverFrom, signInOf } from '../mcp-server.ts';
import { withPermit } from '../open.ts';
import { optionOf, portOf, subjectOf } from '../options.ts';

interface McpOptions extends ServerOptions {
  subject?: string;
  task?: string;
  session?: string;
  cwd?: string;
  cards?: string;
  port?: string;
  host?: string;
  allowHost?: string[];
}

function listening({ port, host, allowHost }: McpOptions): ListenOptions | undefined {
  if (port === undefined) {
    if (host ?? allowHost) throw new Error('--host and --allow-host need --port.');
    return undefined;
  }
  const token = process.env.PERMIT_MCP_TOKEN || randomBytes(32).toString('base64url');
  if (!/^[!-~]{16,}$/.test(token)) throw new Error('PERMIT_MCP_TOKEN must be 16 characters or more, with no spaces.');
  return { port: portOf(port), host: host || '127.0.0.1', names: allowHost ?? [], token };
}

/** A key of the wrong kind should be heard of now. A server that is down may be back by the first call. */
async function checkCards(permit: Permit, { subject, task, warn }: ProxyOptions): Promise<void> {
  try {
    const { items } = await permit.offers({ subject, task });
    if (items.length === 0) warn(`${subject} holds no card, so no tool is listed. See: permit init mcp --help`);
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== 'unavailable') throw error;
    warn(error.message);
  }
}

export const mcp: Action<McpOptions> = async (invocation) => {
  const { args, options, out } = invocation;
  const proxy = {
    subject: subjectOf(options),
    task: optionOf('--task', Id.optional(), options.task),
    session: optionOf('--session', Id.optional(), options.session),
    cwd: options.cwd === undefined ? undefined : folderOf(options.cwd, '--cwd'),
    renewal: options.cards && renewalOf(resolve(options.cards), options),
    name: nameOf(options),
    server: await serverFrom(args, options),
    warn: (message: string): void => out.note(`permit: ${message}`),
  };
  const address = listening(options);
  const { listen, serveStdio } = await loadMcp();
  await withPermit(invocation, async (permit) => {
    await checkCards(permit, proxy);
    const stop = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
    if (!address) {
      // Calls under way are still to be recorded when the client stops reading.
      process.stdout.removeAllListeners('error');
      return serveStdio(permit, proxy, stop.signal);
    }
    const stopped = once(stop.signal, 'abort');
    const { url, close } = await listen(permit, proxy, address);
    const token = process.env.PERMIT_MCP_TOKEN ? undefined : address.token;
    out.result({ url, token }, [
      `Listening at ${url}`,
      `Clients must send Authorization: Bearer ${token ?? '$PERMIT_MCP_TOKEN'}`,
    ]);
    await stopped;
    await close();
  });
};

export const login: Action<ServerOptions & SignInOptions> = async (invocation) => {
  const { args, options, out } = invocation;
  const [url] = args;
  const { isRemote, loadOAuth } = await loadMcp();
  if (!isRemote(args) || !URL.canParse(url)) throw new Error("Give the MCP server's URL, as the proxy is given it.");
  const { file } = await loginOf(url, options);
  await (await loadOAuth()).signInAnew(url, file, signInOf(invocation));
  out.result({ file }, `Signed in. The tokens are in ${file}; delete it to sign out.`);
};
