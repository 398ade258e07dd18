import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Transport } from '@modelcontextprotocol/server';
import { LineTransport } from './lines.ts';
import { BOUNDS } from './messages.ts';

/** A way to the server, and how to end it. */
export interface Link {
  transport: Transport;
  end(): Promise<void>;
}

const GRACE_MS = 700;
const grace = (): Promise<void> => sleep(GRACE_MS, undefined, { ref: false });

/** The server gets what its client's configuration set for it, and nothing that is meant for us. */
const environment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^PERMIT_/i.test(name)));

async function stop(child: ChildProcess, exited: Promise<unknown>): Promise<void> {
  child.stdin?.end();
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    await Promise.race([exited, grace()]);
    child.kill(signal);
  }
  await exited;
}

async function startProgram([program = '', ...args]: string[]): Promise<Link> {
  const child = spawn(program, args, { env: environment(), stdio: ['pipe', 'pipe', 'inherit'] });
  await once(child, 'spawn').catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      `The MCP server ${program} could not be started: ${code === 'ENOENT' ? 'there is no such program' : code}.`,
    );
  });
  // A process that the server left behind may hold its output open.
  const exited = once(child, 'exit');
  void exited.then(grace).then(() => child.stdout.destroy());
  return { transport: new LineTransport(child.stdout, child.stdin), end: () => stop(child, exited) };
}

/** Breaks off a body, or one event of a stream, that is larger than a message may be. */
async function boundedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.body) return response;
  const isStream = response.headers.get('content-type')?.startsWith('text/event-stream');
  let bytes = 0;
  let last = '';
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      last = isStream ? last.slice(-3) + Buffer.from(chunk).toString('latin1') : '';
      bytes = /\n\r?\n/.test(last) ? 0 : bytes + chunk.length;
      if (bytes > BOUNDS.message_bytes) controller.error(new Error('The message is too large.'));
      else controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}

async function reachUrl(url: URL): Promise<Link> {
  if (url.username || url.password)
    throw new Error("Give the MCP server's token in PERMIT_UPSTREAM_TOKEN, not in its URL.");
  const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  const token = process.env.PERMIT_UPSTREAM_TOKEN;
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const transport = new StreamableHTTPClientTransport(url, { fetch: boundedFetch, requestInit: { headers } });
  const end = async (): Promise<void> => {
    await Promise.race([transport.terminateSession().catch(() => {}), grace()]);
    await transport.close();
  };
  return { transport, end };
}

/** `command` is a program with its arguments, or the URL of a server that speaks Streamable HTTP. */
export async function linkTo(command: string[]): Promise<Link> {
  const [first = ''] = command;
  if (!/^https?:\/\//i.test(first)) return startProgram(command);
  const url = URL.parse(first);
  if (!url || command.length > 1) throw new Error('After "--", give a command, or one URL and nothing else.');
  return reachUrl(url);
}
