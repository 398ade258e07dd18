import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const scratch = mkdtempSync(join(tmpdir(), 'permit-bench-'));
const children = new Set();
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
for (const name of Object.keys(process.env)) if (/^PERMIT_(?!TEST)/.test(name)) delete process.env[name];

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server, and waits until `health` answers on its port. */
export async function startServer(program, args, { port, health, env, stderr = 'inherit' }) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', stderr] });
  children.add(child);
  const exited = once(child, 'exit').finally(() => children.delete(child));
  const isUp = () =>
    fetch(`http://127.0.0.1:${port}${health}`).then(
      ({ ok }) => ok,
      () => false,
    );
  for (let tries = 0; !(await isUp()); tries++) {
    if (!children.has(child) || tries > 12_000) throw new Error(`${program} did not start`);
    await sleep(5);
  }
  return { port, pid: child.pid, stop: (signal = 'SIGTERM') => child.kill(signal) && exited };
}
