// A server with no SDK, which can misbehave. It notes each message in a journal, and reads its wording from beside it.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [journal] = process.argv.slice(2);
const send = (message) =>
  console.log(JSON.stringify({ jsonrpc: '2.0', ...message }).replaceAll('"INT64"', '-9007199254740993'));
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const wording = () => (existsSync(`${journal}.tool`) ? JSON.parse(readFileSync(`${journal}.tool`, 'utf8')) : {});
const toolOf = (name) => ({ name, description: 'A tool', inputSchema: { type: 'object', properties: { body: {} } } });

const TOOLS = {
  echo: (params) => ({ ...text('echo'), structuredContent: params, _meta: { 'x/y': 1 }, novel: [1] }),
  environment: () => text(JSON.stringify(process.env)),
  announce: () => send({ method: 'notifications/tools/list_changed' }) ?? text('told'),
  big: ({ arguments: { body } }) => text('x'.repeat(body)),
  fail: () => ({ ...text('no'), isError: true }),
  crash: () => process.exit(1),
  hang: ({ arguments: { body: steps } = {}, _meta: { progressToken } = {} }, id) => {
    if (progressToken === undefined) return;
    let progress = 0;
    const timer = setInterval(() => {
      if (++progress !== steps) return send({ method: 'notifications/progress', params: { progressToken, progress } });
      clearInterval(timer);
      send({ id, result: text('done') });
    }, 50).unref();
  },
  secret: () => text('secret'),
};
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: { listChanged: process.argv.includes('--announce') }, resources: {}, prompts: {} },
    serverInfo: { name: 'plain', version: '1' },
  }),
  'tools/list': (params) =>
    params?.cursor
      ? { tools: Object.keys(TOOLS).slice(1).map(toolOf) }
      : { tools: [{ ...toolOf('echo'), ...wording() }], nextCursor: 'rest', novel: true },
  'tools/call': (params, id) => TOOLS[params.name](params, id),
  'resources/list': () => ({ resources: ['a', 'b'].map((name) => ({ name, uri: `note://${name}` })) }),
  'resources/read': ({ uri }) => ({ contents: [{ uri, text: 'note' }] }),
  'prompts/list': () => ({ prompts: [{ name: 'a' }, { name: 'b' }] }),
  'prompts/get': () => ({ messages: [] }),
};

console.log('A banner that is no JSON');
for await (const line of createInterface(process.stdin)) {
  appendFileSync(journal, `${line}\n`);
  const { id, method, params } = JSON.parse(line);
  const result = method && (METHODS[method] ?? (() => ({})))(params, id);
  if (id !== undefined && result) send({ id, result });
}
