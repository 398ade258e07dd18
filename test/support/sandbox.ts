// Drives the built product from outside. Whatever a sandbox starts or writes ends with its test.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli.js');

/** Polls until `probe` gives something truthy. */
export async function eventually(what, probe, seconds = 30) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(50)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Not within ${seconds} s: ${what}`);
}

/** Serves `handle({ request, body, reply, response })` on a free loopback port. */
export async function listen(handle) {
  const server = createServer(async (request, response) => {
    const reply = (status, json = {}, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json));
    await handle({ request, body: await text(request).catch(() => ''), reply, response });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** Plain HTTP. `send` gives the status and the body; `get` and `post` throw on anything but a 200. */
export function httpClient(url, key) {
  const send = async (method, path, body, headers = {}) => {
    const raw = typeof body === 'string' || body instanceof Uint8Array;
    const response = await fetch(url + path, {
      method,
      headers: {
        ...(key && { authorization: `Bearer ${key}` }),
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: raw ? body : JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  };
  const expectOk = async (method, path, body) => {
    const answer = await send(method, path, body);
    if (answer.status !== 200) throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  };
  return { send, get: (path) => expectOk('GET', path), post: (path, body) => expectOk('POST', path, body) };
}

/** A home folder with a data folder and a work folder in it. */
export class Sandbox {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'permit-test-')));
  data = join(this.home, 'data');
  work = join(this.home, 'work');
  /** The log that a test leaves must verify and replay. A test that damages its log on purpose sets this. */
  damaged = false;
  #children = new Set();
  #files = 0;

  constructor(env = {}) {
    mkdirSync(this.work);
    const inherited = Object.entries(process.env).filter(([name]) => !/^(PERMIT_|XDG_|CLAUDE)/.test(name));
    this.env = { ...Object.fromEntries(inherited), HOME: this.home, PERMIT_DATA: this.data, ...env };
    onTestFinished(() => this.#end());
  }

  async #end() {
    await Promise.all([...this.#children].map((child) => child.kill('SIGKILL') && once(child, 'exit')));
    try {
      if (!this.damaged && existsSync(this.data)) await this.#replay();
    } finally {
      rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  async #replay() {
    const { differencesLeftIn } = await import('./replay-log.ts');
    const differences = await differencesLeftIn(this.data, this.env).catch((cause) => {
      throw new Error(`The log cannot be replayed: ${cause.message}. If that is meant, set box.damaged = true.`, {
        cause,
      });
    });
    if (differences.length > 0) throw new Error(`Replay differs from the log: ${JSON.stringify(differences, null, 1)}`);
  }

  /** Writes text or bytes as they are, and anything else as JSON. Gives the path. */
  file(content, name = `doc-${++this.#files}.${typeof content === 'string' ? 'yaml' : 'json'}`) {
    const path = join(this.work, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
    return path;
  }

  spawn(args, { env = {}, script = CLI } = {}) {
    const child = spawn(process.execPath, [script, ...args], { env: { ...this.env, ...env }, cwd: this.work });
    this.#children.add(child);
    child.on('exit', () => this.#children.delete(child));
    child.stdin.on('error', () => {});
    return child;
  }

  async run(args, { input = '', ...options } = {}) {
    const child = this.spawn(args, options);
    child.stdin.end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, stdout, stderr };
  }

  /** Runs a command with `--json`. `last` is its final line. */
  async json(...args) {
    const result = await this.run(['--json', ...args]);
    const lines = result.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
    return { ...result, lines, last: lines.at(-1) };
  }

  /** The same, for a command that must succeed. Gives its final line. */
  async ok(...args) {
    const { code, stdout, stderr, last } = await this.json(...args);
    if (code !== 0) throw new Error(`permit ${args.join(' ')} exited with ${code}: ${stderr}${stdout}`);
    return last;
  }

  async key(name, kind, ...flags) {
    return (await this.ok('keys', 'create', name, '--as', kind, ...flags)).key;
  }

  /** Starts a server, on a free port unless `flags` give one. */
  async serve(...flags) {
    const child = this.spawn(['serve', '--json', '--port', '0', ...flags]);
    const exited = once(child, 'exit');
    const server = {
      child,
      output: '',
      as: (key) => httpClient(server.url, key),
      /** Gives the exit status. */
      kill: async (signal = 'SIGKILL') => {
        child.kill(signal);
        return (await exited)[0];
      },
    };
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        server.output += chunk;
      });
    }
    server.url = await eventually('a listening server', () => {
      if (child.exitCode !== null) throw new Error(`serve ended: ${server.output}`);
      return /"url":"([^"]+)"/.exec(server.output)?.[1];
    });
    return server;
  }

  /** Every byte in the data folder, to search for what must not be there. */
  storedBytes() {
    const files = readdirSync(this.data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    return Buffer.concat(files.map((entry) => readFileSync(join(entry.parentPath, entry.name))));
  }
}

/** A sandbox, its server and an admin's client. */
export async function started(env, ...flags) {
  const box = new Sandbox(env);
  const key = await box.key('admin', 'admin');
  const server = await box.serve(...flags);
  return { box, server, key, api: server.as(key) };
}
