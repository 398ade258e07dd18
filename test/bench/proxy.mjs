// The latency that the MCP proxy adds: the official client calls the real filesystem server, directly and through
// the proxy, on a local ledger. Usage: node test/bench/proxy.mjs [CALLS]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { root } from '../../infra/workspace.mjs';

const calls = Number(process.argv[2] ?? 500);
const WARM_UP = 50;
if (!(calls >= 1 && calls <= 900)) throw new Error('CALLS must be 1 to 900, which the cards of init allow.');

const home = realpathSync(mkdtempSync(join(tmpdir(), 'permit-bench-')));
const work = join(home, 'work');
const env = { HOME: home, PERMIT_DATA: join(home, 'data') };
const server = [
  process.execPath,
  join(root, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js'),
  work,
];
const [path, content] = [join(work, 'file.txt'), 'x'.repeat(4096)];

async function connected([command, ...args]) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env, stderr: 'ignore' }));
  return client;
}

/** The clients take turns, so that a busy moment of the machine falls on both. */
async function measure(clients, request) {
  const times = clients.map(() => []);
  for (let count = -WARM_UP; count < calls; count++) {
    for (const [index, client] of clients.entries()) {
      const start = performance.now();
      const result = await client.callTool(request);
      if (result.isError) throw new Error(result.content[0].text);
      if (count >= 0) times[index].push(performance.now() - start);
    }
  }
  return times.map((list) => list.sort((one, other) => one - other));
}

const clients = [];
try {
  mkdirSync(work);
  writeFileSync(path, content);
  const init = [
    join(root, 'dist/cli.js'),
    '--json',
    'init',
    'mcp',
    '--subject',
    'bench',
    '--write',
    '.',
    '--',
    ...server,
  ];
  const { config } = JSON.parse(execFileSync(process.execPath, init, { cwd: work, env, stdio: 'pipe' }));
  const [{ command, args }] = Object.values(config.mcpServers);
  clients.push(await connected(server), await connected([command, ...args]));

  console.log(`${calls} calls of 4 KiB, one at a time. Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
  for (const [name, given] of Object.entries({ read_text_file: { path }, write_file: { path, content } })) {
    const lists = await measure(clients, { name, arguments: given });
    for (const share of [0.5, 0.99]) {
      const [direct, proxied] = lists.map((list) => list[Math.floor(list.length * share)]);
      const figures = Object.entries({ direct, proxied, added: proxied - direct }).map(
        ([label, ms]) => `${label} ${ms.toFixed(2)} ms`,
      );
      console.log(`${name.padEnd(15)} p${share * 100}  ${figures.join('  ')}`);
    }
  }
} finally {
  await Promise.all(clients.map((client) => client.close()));
  rmSync(home, { recursive: true, force: true });
}
