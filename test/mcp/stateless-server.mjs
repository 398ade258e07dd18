// A server on the official SDK, which speaks revision 2026-07-28 and the earlier ones. `--http` makes it listen.
import { appendFileSync, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  acceptedContent,
  createMcpHandler,
  fromJsonSchema,
  inputRequired,
  McpServer,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const [journal] = process.argv.slice(2);
const note = (entry) => appendFileSync(journal, `${JSON.stringify(entry)}\n`);
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const input = (properties = {}) => ({ inputSchema: fromJsonSchema({ type: 'object', properties }) });

function build() {
  const server = new McpServer(
    { name: 'stateless', version: '1' },
    { capabilities: { resources: { subscribe: true }, tools: { listChanged: !process.argv.includes('--quiet') } } },
  );
  server.registerTool(
    'read',
    input({ path: { type: 'string', 'x-mcp-header': 'Path' } }),
    async ({ path }, { mcpReq }) => {
      const progressToken = mcpReq._meta?.progressToken;
      if (progressToken !== undefined)
        await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress: 1 } });
      // The client drops progress that arrives together with the result, so wait until it has been heard.
      while (progressToken !== undefined && !existsSync(join(dirname(path), 'heard'))) await sleep(20);
      return text(path);
    },
  );
  server.registerTool('hang', input(), (_, { mcpReq }) => {
    note('started');
    return new Promise((resolve) =>
      mcpReq.signal.addEventListener('abort', () => resolve(note('cancelled') ?? text(''))),
    );
  });
  server.registerTool('confirm', input(), (_, { mcpReq }) => {
    if (acceptedContent(mcpReq.inputResponses, 'sure')) return note('confirmed') ?? text('done');
    const sure = inputRequired.elicit({ message: 'Sure?', requestedSchema: { type: 'object', properties: {} } });
    return inputRequired({ inputRequests: { sure } });
  });
  server.registerTool('secret', input(), () => text('secret'));
  const cacheHint = { ttlMs: 3_600_000, cacheScope: 'public' };
  server.registerResource('note', 'note://kept', { cacheHint }, (uri) => ({
    contents: [{ uri: uri.href, text: 'note' }],
  }));
  return server;
}

if (process.argv.includes('--http')) {
  const handler = createMcpHandler(build);
  const http = createServer(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    if (headers.authorization !== 'Bearer upstream-token') return outgoing.writeHead(401).end();
    const gone = new AbortController();
    outgoing.on('close', () => gone.abort());
    const body = method === 'POST' ? Readable.toWeb(incoming) : undefined;
    const response = await handler.fetch(
      new Request('http://localhost/mcp', { method, headers, body, signal: gone.signal, duplex: 'half' }),
    );
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    await pipeline(response.body ? Readable.fromWeb(response.body) : Readable.from([]), outgoing).catch(() => {});
  });
  http.listen(0, '127.0.0.1', () =>
    console.log(JSON.stringify({ url: `http://127.0.0.1:${http.address().port}/mcp` })),
  );
} else {
  serveStdio(build);
}
