import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { EVERYTHING, Stage } from './support.ts';

const CALLS = [
  ['echo', { message: 'héllo' }],
  ['get-sum', { a: 1, b: 2 }],
  ['get-annotated-message', { messageType: 'error', includeImage: true }],
  ['get-structured-content', { location: 'Chicago' }],
  ['get-tiny-image', {}],
  ['get-resource-links', { count: 3 }],
  ['gzip-file-as-resource', { name: 'a.gz', data: 'data:text/plain,hello', outputType: 'resource' }],
  ['trigger-sampling-request', { prompt: 'hi' }],
  ['trigger-elicitation-request', {}],
  ['get-roots-list', {}],
];

async function tour(stage, target) {
  const client = await stage.client(target, {
    capabilities: { roots: {}, sampling: {}, elicitation: { form: {} } },
    setup(one) {
      one.setRequestHandler('roots/list', () => ({ roots: [{ uri: pathToFileURL(stage.work).href }] }));
      one.setRequestHandler('elicitation/create', () => ({ action: 'decline' }));
      one.setRequestHandler('sampling/createMessage', ({ params }) => ({
        model: 'scripted',
        role: 'assistant',
        content: { type: 'text', text: JSON.stringify(params.messages) },
      }));
    },
  });
  const ask = (method, params) => client.request({ method, params }, z.looseObject({}));
  const seen = { server: [client.getServerVersion(), client.getServerCapabilities(), client.getInstructions()] };
  for (const method of ['ping', 'tools/list', 'resources/list', 'resources/templates/list', 'prompts/list'])
    seen[method] = await ask(method);
  for (const [name, args] of CALLS) seen[name] = await ask('tools/call', { name, arguments: args });
  const { uri } = seen['resources/list'].resources[0];
  for (const method of ['resources/read', 'resources/subscribe', 'resources/unsubscribe'])
    seen[method] = await ask(method, { uri });
  seen.missing = await ask('resources/read', { uri: 'demo://missing' }).catch(({ code, message }) => [code, message]);
  seen.prompt = await ask('prompts/get', { name: 'args-prompt', arguments: { city: 'Oslo' } });
  const ref = { type: 'ref/prompt', name: 'completable-prompt' };
  seen.completion = await ask('completion/complete', { ref, argument: { name: 'department', value: 'E' } });
  const steps = [];
  seen.slow = await client.use(
    'trigger-long-running-operation',
    { duration: 2, steps: 8 },
    { onprogress: (step) => steps.push(step) },
  );
  // The client drops a last step that arrives together with the result.
  seen.progress = steps[0];
  return { seen, ask };
}

test('server-everything answers the same through the proxy, over both transports, as it does directly', async () => {
  const stage = await Stage.open();
  const draft = await stage.ok('catalog', 'import', '--', ...EVERYTHING);
  const tools = draft.tools.map(({ guess: _, ...tool }) => ({ ...tool, facts: {} }));
  await stage.permit.apply([{ tools }]);
  // One for each tour, since a subject's call is held back while the same one is under way.
  for (const subject of ['agent', 'over-http', 'outer']) {
    await stage.grant({
      subject,
      tools: tools.map(({ name }) => name),
      operations: [...new Set(tools.map(({ effect }) => effect))],
    });
    await stage.grant({
      subject,
      tools: ['resources/read', 'prompts/get'],
      operations: ['read'],
      scope: { resources: ['resource:*', 'prompt:*'] },
    });
  }

  const listener = await stage.listener(EVERYTHING, '--subject', 'over-http');
  const [direct, overStdio, overHttp] = await Promise.all(
    [EVERYTHING, stage.proxy(EVERYTHING), listener].map((target) => tour(stage, target)),
  );
  expect(CALLS.filter(([name]) => direct.seen[name].isError)).toEqual([]);
  expect(direct.seen.progress).toEqual({ progress: 1, total: 8 });
  expect(overStdio.seen).toEqual(direct.seen);
  expect(overHttp.seen).toEqual(direct.seen);

  // Its own HTTP mode listens on every address, so here the listener stands in front of it as the HTTP upstream.
  stage.env.PERMIT_UPSTREAM_TOKEN = listener.token;
  const outer = tour(stage, stage.proxy([listener.url], '--subject', 'outer'));

  const { task } = await overStdio.ask('tools/call', {
    name: 'simulate-research-query',
    arguments: { topic: 'x' },
    task: {},
  });
  const [started] = await stage.calls({ tool: 'simulate-research-query' });
  expect(started.state).toBe('started');
  expect((await overStdio.ask('tasks/result', { taskId: task.taskId })).content[0].text).toContain('Research Report');
  expect((await stage.permit.getCall(started.id)).state).toBe('succeeded');
  await expect(overStdio.ask('tasks/result', { taskId: 'other' })).rejects.toThrow('No call');
  expect((await outer).seen).toEqual(direct.seen);
});
