import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Permit } from '@permit/client';
import { Gatekeeper, type ProxyOptions } from './gatekeeper.ts';
import { LineTransport } from './lines.ts';
import { McpProxy } from './proxy.ts';
import { Session } from './session.ts';
import { Upstream } from './upstream.ts';

/** How long a client that has closed our input may still read answers. */
const DRAIN_MS = 10_000;

/** Serves one client on standard input and output, until it leaves or `stop` is aborted. Throws if the server ends. */
export async function serveStdio(permit: Permit, options: ProxyOptions, stop: AbortSignal): Promise<void> {
  const stopped = once(stop, 'abort');
  const proxy = new McpProxy(new Gatekeeper(permit, options), await Upstream.open(options.server));
  const transport = new LineTransport(process.stdin, process.stdout);
  const session = new Session(transport, proxy).attach();
  transport.onunreadable = (problem) => void session.send(problem);
  const left = new Promise<void>((resolve) => {
    transport.onclose = resolve;
  });
  await transport.start();

  const crashed = await Promise.race([proxy.upstream.closed.then(() => true), left, stopped.then(() => false)]);
  await Promise.race([session.idle(), stopped, sleep(DRAIN_MS, undefined, { ref: false })]);
  await session.end();
  await Promise.all([proxy.close(), transport.close()]);
  if (crashed) throw new Error('The MCP server has ended.');
}
