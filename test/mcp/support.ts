import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { connect } from '@permit/client';
import { onTestFinished } from 'vitest';
import { CLI, eventually, listen, ROOT, Sandbox } from '../support/sandbox.ts';

const installed = (name) => join(ROOT, 'node_modules/@modelcontextprotocol', name, 'dist/index.js');
export const FILESYSTEM = [process.execPath, installed('server-filesystem')];
export const EVERYTHING = [process.execPath, installed('server-everything')];
export const STATELESS = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

export const answerOf = (result) => result._meta?.['permit-ledger/answer'];
export const reasonOf = (result) => answerOf(result)?.reason ?? (result.isError ? result.content[0].text : 'ran');

/** A sandbox, with its ledger open in this process too. */
export class Stage extends Sandbox {
  static async open(env) {
    const stage = new Stage(env);
    stage.permit = await connect({ data: stage.data });
    onTestFinished(() => stage.permit.close());
    return stage;
  }

  folder(name) {
    mkdirSync(join(this.work, name), { recursive: true });
    return join(this.work, name);
  }

  async grant(card) {
    return (await this.permit.grant([{ subject: 'agent', scope: {}, limit: { calls: 200 }, ttl: '1h', ...card }]))[0];
  }

  async calls(filter) {
    return (await this.permit.calls(filter)).items;
  }

  state(state) {
    return eventually(`a call that is ${state}`, async () => (await this.calls({ state }))[0]);
  }

  /** The official client, on a command or on the URL of a listener. */
  async client(target, { setup, env, cwd = this.home, ...options } = {}) {
    const client = new Client({ name: 'test', version: '1' }, options);
    setup?.(client);
    const [command, ...args] = Array.isArray(target) ? target : [];
    const transport = command
      ? new StdioClientTransport({ command, args, env: env ?? this.env, cwd, stderr: 'ignore' })
      : new StreamableHTTPClientTransport(new URL(target.url), {
          requestInit: { headers: { authorization: `Bearer ${target.token}`, ...target.headers } },
        });
    await client.connect(transport);
    onTestFinished(() => client.close());
    client.use = (name, args = {}, options = undefined) => client.callTool({ name, arguments: args }, options);
    return client;
  }

  /** Starts an entry of a configuration as a client would: in the project, with its variables filled in. */
  configured({ command, args, env = {} }) {
    const filled = (text) =>
      text.replace(/\$\{(\w+)(?::-(.*?))?\}/g, (_, name, fallback) => this.env[name] ?? fallback);
    const own = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, filled(value)]));
    return this.client([command, ...args.map(filled)], { env: { ...this.env, ...own }, cwd: this.work });
  }

  /** Takes each tool of each draft for a read. */
  acceptDrafts() {
    for (const name of readdirSync(join(this.work, '.permit'))) {
      const file = join(this.work, '.permit', name);
      writeFileSync(file, readFileSync(file, 'utf8').replace(/guess:.*\n *effect:.*/g, 'effect: read'));
    }
  }

  proxy(server, ...flags) {
    return [process.execPath, CLI, 'mcp', '--subject', 'agent', ...flags, '--', ...server];
  }

  /** Starts a program that prints one line of JSON when it listens. It is asked to end, so that its children do. */
  async listening(args, options) {
    const child = this.spawn(args, options);
    const exited = once(child, 'exit');
    child.stderr.resume();
    onTestFinished(() => child.kill() && exited);
    const [line] = await once(createInterface(child.stdout), 'line');
    return JSON.parse(line);
  }

  listener(server, ...flags) {
    return this.listening(['--json', 'mcp', '--subject', 'agent', '--port', '0', ...flags, '--', ...server]);
  }

  /** The proxy in front of `server`, for a client over stdio or HTTP. */
  front(transport, server) {
    return transport === 'http' ? this.listener(server) : this.proxy(server);
  }

  /** A client that says whatever it is told to, line by line. */
  raw(server, ...flags) {
    const child = this.spawn(this.proxy(server, ...flags).slice(2));
    const heard = [];
    child.stderr.resume();
    createInterface(child.stdout).on('line', (line) => heard.push(JSON.parse(line)));
    const say = (message) =>
      child.stdin.write(`${typeof message === 'string' ? message : JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const reply = (id) => eventually(`a reply to ${id}`, () => heard.find((one) => one.id === id && !one.method));
    let last = 100;
    const ask = (method, params) => {
      say({ id: ++last, method, params });
      return reply(last);
    };
    const use = async (name, args = {}) => (await ask('tools/call', { name, arguments: args })).result;
    return { child, heard, say, reply, ask, use };
  }

  /** A server of this folder, which keeps a journal of what reaches it. */
  fixture(name) {
    const journal = join(this.home, `${name}.jsonl`);
    const seen = () =>
      existsSync(journal)
        ? readFileSync(journal, 'utf8')
            .split('\n')
            .filter(Boolean)
            .map((line) => JSON.parse(line))
        : [];
    return { command: [process.execPath, join(ROOT, 'test/mcp', `${name}.mjs`), journal], seen };
  }
}

/** A stand-in for a remote server with sessions. To raise its `session` is to restart it. */
export async function remoteServer({ accepts = () => true, issuer } = {}) {
  const server = { session: 1, description: 'A tool', seen: [], ran: [] };
  const { url } = await listen(async ({ request, body, reply, response }) => {
    const { headers } = request;
    if (issuer && request.url === '/about')
      return reply(200, { resource: server.url, authorization_servers: [issuer], scopes_supported: ['tools'] });
    if (!(await accepts(request)))
      return reply(401, {}, { 'www-authenticate': `Bearer resource_metadata="${url}/about"` });
    if (request.method !== 'POST') return reply(405);
    const { id, method, params } = JSON.parse(body);
    server.seen.push({ method, params, headers });
    const answer = (result) => reply(200, { jsonrpc: '2.0', id, result }, { 'mcp-session-id': server.session });
    if (method === 'initialize') {
      const [capabilities, serverInfo] = [
        { tools: { listChanged: true }, resources: { subscribe: true } },
        { name: 'remote', version: '1' },
      ];
      return answer({ protocolVersion: params.protocolVersion, capabilities, serverInfo });
    }
    if (headers['mcp-session-id'] !== String(server.session)) return reply(404);
    if (id === undefined) return reply(202);
    const inputSchema = { type: 'object', properties: { body: {} } };
    if (method === 'tools/list')
      return answer({ tools: [{ name: 'echo', description: server.description, inputSchema }] });
    if (method !== 'tools/call') return answer({});
    server.ran.push(params.arguments?.body);
    if (params.arguments?.body !== 'crash') return answer({ content: [] });
    server.session++;
    response.destroy();
  });
  return Object.assign(server, { url: `${url}/mcp` });
}
