import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { resolve } from 'node:path';
import type { Permit } from '@permit/client';
import { Id, Problem, parse, under } from '@permit/contracts';
import { loadMcp, type ProxyOptions } from '@permit/gateway';
import { type Action, withPermit } from '../command.ts';
import { folderOf } from '../init/project.ts';
import { renewalOf } from '../init/renewal.ts';
import type { Output } from '../output.ts';
import { yamlOf } from '../yaml-text.ts';

interface McpOptions {
  subject?: string;
  task?: string;
  cwd?: string;
  cards?: string;
  port?: string;
  host?: string;
  allowHost?: string[];
}

export const DRAFT_HEADER = `# A draft. Each effect and fact is a guess from the server's own names and hints.
# An argument that facts leaves out is never checked against a card's scope.
`;

export function subjectOf({ subject }: { subject?: string }): string {
  if (subject === undefined) throw new Error('Name the agent with --subject.');
  return under(['--subject'], () => parse(Id, subject));
}

function listening({
  port,
  host,
  allowHost,
}: McpOptions): { port: number; host: string; names: string[]; token: string } | undefined {
  if (port === undefined) {
    if (host ?? allowHost) throw new Error('--host and --allow-host need --port.');
    return undefined;
  }
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535) throw new Error('--port must be a number up to 65535.');
  const token = process.env.PERMIT_MCP_TOKEN || randomBytes(32).toString('base64url');
  if (!/^[!-~]{16,}$/.test(token)) throw new Error('PERMIT_MCP_TOKEN must be 16 characters or more, with no spaces.');
  return { port: Number(port), host: host || '127.0.0.1', names: allowHost ?? [], token };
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
    task: under(['--task'], () => parse(Id.optional(), options.task)),
    cwd: options.cwd === undefined ? undefined : folderOf(options.cwd, '--cwd'),
    renewal: options.cards && renewalOf(resolve(options.cards), options),
    command: args,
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

const print = (out: Output, tools: object[], header = ''): void =>
  out.result({ tools }, `${header}${yamlOf({ tools })}`.trimEnd().split('\n'));

export const importCatalog: Action = async ({ args, out }) => {
  const { survey, draftCatalog } = await loadMcp();
  const { tools, skipped } = draftCatalog((await survey(args)).tools);
  for (const name of skipped) out.note(`warning: ${JSON.stringify(name)} is left out, since no card could name it.`);
  print(out, tools, DRAFT_HEADER);
};

export const filesystemCatalog: Action = async ({ out }) => print(out, (await loadMcp()).FILESYSTEM_TOOLS);
