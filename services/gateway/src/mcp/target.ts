import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { LineTransport } from './lines.ts';
import { Lost } from './lost.ts';
import { grace, isRemote, type Link, type Server } from './server.ts';

/** The server gets what its client's configuration set for it, and nothing that is meant for us. */
const environment = ({ env }: Server): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries({ ...process.env, ...env }).filter(([name]) => !/^PERMIT_/i.test(name)));

async function stop(child: ChildProcess, exited: Promise<unknown>): Promise<void> {
  child.stdin?.end();
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    await Promise.race([exited, grace()]);
    child.kill(signal);
  }
  await exited;
}

async function startProgram(server: Server): Promise<Link> {
  const [program = '', ...args] = server.command;
  const child = spawn(program, args, { env: environment(server), cwd: server.cwd, stdio: ['pipe', 'pipe', 'inherit'] });
  await once(child, 'spawn').catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      `The MCP server ${program} could not be started: ${code === 'ENOENT' ? 'there is no such program' : code}.`,
    );
  });
  // A process that the server left behind may hold its output open.
  const exited = once(child, 'exit');
  void exited.then(grace).then(() => child.stdout.destroy());
  return {
    transport: new LineTransport(child.stdout, child.stdin),
    fateOf: () => new Lost('The connection to the MCP server broke.'),
    end: () => stop(child, exited),
  };
}

export async function linkTo(server: Server): Promise<Link> {
  const { command } = server;
  if (!isRemote(command)) return startProgram(server);
  const url = URL.parse(command[0] as string);
  if (!url || command.length > 1) throw new Error('After "--", give a command, or one URL and nothing else.');
  return (await import('./remote.ts')).reachUrl(url, server);
}
