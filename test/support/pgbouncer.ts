// The real PgBouncer, in transaction mode. `infra/postgres.sh install-pooler` installs it.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { noPostgres, sql } from './postgres.ts';
import { eventually, listen } from './sandbox.ts';

const env = { PATH: `${process.env.PATH}:/usr/sbin` };

export const noPgBouncer =
  noPostgres || (process.env.CI !== 'true' && spawnSync('pgbouncer', ['-V'], { env }).status !== 0);

/** Gives the URL of this database through a pooler with two sessions, which it hands out in turn. */
export async function pgBouncer(direct) {
  const url = new URL(direct);
  const probe = await listen(() => {});
  probe.close();
  const { port } = new URL(probe.url);
  const folder = mkdtempSync(join(tmpdir(), 'permit-pgbouncer-'));
  // It refuses to run as root.
  const user = process.getuid() === 0 ? ['-u', 'nobody'] : [];
  if (user.length > 0) chmodSync(folder, 0o711);
  const [name, password] = [url.username, url.password].map(decodeURIComponent);
  writeFileSync(join(folder, 'users'), `"${name}" "${password}"\n`);
  const settings = [
    ...['[databases]', `* = host=${url.hostname} port=${url.port || 5432}`, '[pgbouncer]'],
    ...['listen_addr = 127.0.0.1', `listen_port = ${port}`, 'unix_socket_dir ='],
    ...['auth_type = md5', `auth_file = ${join(folder, 'users')}`],
    ...['pool_mode = transaction', 'default_pool_size = 2', 'server_round_robin = 1'],
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const child = spawn('pgbouncer', ['-q', ...user, join(folder, 'pgbouncer.ini')], { env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  onTestFinished(() => child.kill('SIGKILL') && exited.then(() => rmSync(folder, { recursive: true })));
  const pooled = Object.assign(url, { host: `127.0.0.1:${port}` }).href;
  await eventually('PgBouncer', () => sql(pooled, 'SELECT 1').catch(() => false));
  return pooled;
}
