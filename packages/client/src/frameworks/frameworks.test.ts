import { Agent, tool as agentTool, Runner, RunState, setTracingDisabled, webSearchTool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { tool as aiTool, generateText, simulateReadableStream, stepCountIs, streamText } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';
import { methodsOf, permitOver } from '../permit.ts';
import { guardAgentTools, guardAiTools, NoEffect } from '../public.ts';

setTracingDisabled(true);

const input = z.object({ path: z.string() });
/** The OpenAI Agents SDK takes a transform only from a schema that it does not know as Zod's. */
const standard = (schema) => ({ '~standard': schema['~standard'] });
const describing = { describe: { save: { operation: 'write', resource: 'path' } } };

/** Each runs its library's own loop on a model that makes one call a turn. Gives what the model read back. */
const LOOPS = {
  async 'Vercel AI SDK'(permit, tools, calls, { schema = input, options } = {}) {
    const usage = { inputTokens: {}, outputTokens: {} };
    const turn = (content, unified) => ({ content: [content], finishReason: { unified }, usage, warnings: [] });
    const model = new MockLanguageModelV4({
      doGenerate: [
        ...calls.map(([toolName, args], index) =>
          turn({ type: 'tool-call', toolCallId: `c${index}`, toolName, input: JSON.stringify(args) }, 'tool-calls'),
        ),
        turn({ type: 'text', text: 'Done' }, 'stop'),
      ],
    });
    const set = Object.fromEntries(
      Object.entries(tools).map(([name, execute]) => [name, aiTool({ inputSchema: schema, execute })]),
    );
    await generateText({
      model,
      prompt: 'Go',
      tools: guardAiTools(permit, set, { ...describing, ...options }),
      stopWhen: stepCountIs(20),
    });
    const { prompt } = model.doGenerateCalls.at(-1);
    return prompt.filter(({ role }) => role === 'tool').map(({ content }) => content[0].output.value);
  },

  async 'OpenAI Agents SDK'(permit, tools, calls, { schema = input, options, ...more } = {}) {
    const model = new ScriptedModel([
      ...calls.map(([name, args], index) => [functionCall(name, args, { callId: `c${index}` })]),
      [assistantMessage('Done')],
    ]);
    const list = Object.entries(tools).map(([name, execute]) =>
      agentTool({ name, description: name, parameters: schema === input ? input : standard(schema), execute, ...more }),
    );
    const agent = new Agent({
      name: 'test',
      model,
      tools: guardAgentTools(permit, list, { ...describing, ...options }),
    });
    await new Runner({ tracingDisabled: true }).run(agent, 'Go');
    return model.lastCall.request.input
      .filter(({ type }) => type === 'function_call_result')
      .map(({ output }) => output.text ?? output);
  },
};

async function staged(card = {}) {
  const ledger = memoryLedger();
  await ledger.define({ name: 'read', effect: 'read', facts: { path: 'path' }, input: z.toJSONSchema(input) });
  const scope = { paths: ['/workspace/**'] };
  await ledger.grant({
    subject: 's',
    tools: ['read', 'save'],
    operations: ['read', 'write'],
    scope,
    limit: { calls: 9 },
    ttl: '1h',
    ...card,
  });
  const permit = permitOver(methodsOf(ledger.admin), { subject: 's', cwd: '/workspace' }, async () => {});
  const states = async () => (await permit.calls()).items.map(({ state }) => state);
  return { ...ledger, permit, states };
}

describe.each(Object.entries(LOOPS))('%s', (_, loop) => {
  test('a tool runs on the judged path, and the model reads why another call did not', async () => {
    const { permit, states } = await staged();
    const ran = [];
    const note = async ({ path }) => `ok ${ran.push(path)}`;
    const heard = await loop(permit, { read: note, save: note, wipe: note }, [
      ['read', { path: 'logs/../a' }],
      ['read', { path: '/etc/passwd' }],
      ['save', { path: 'b' }],
      ['wipe', { path: 'b' }],
    ]);
    expect(ran).toEqual(['/workspace/a', '/workspace/b']);
    expect(heard).toEqual([
      'ok 1',
      expect.stringMatching(/scope_mismatch.*Stay within the scope/),
      'ok 2',
      expect.stringContaining('tool_not_allowed'),
    ]);
    expect(await states()).toEqual(['succeeded', 'denied', 'succeeded', 'denied']);
  });

  test('a review is told to the model, and the call runs once after approval', async () => {
    const { permit, approve } = await staged({ requires_human_for: ['write'] });
    let runs = 0;
    const tools = { save: async () => `run ${++runs}` };
    const save = ['save', { path: 'a' }];
    expect(await loop(permit, tools, [save])).toEqual([expect.stringContaining('A person must approve')]);
    await approve((await permit.calls()).items[0]);
    expect(await loop(permit, tools, [save, save])).toEqual(['run 1', expect.stringContaining('approval_required')]);
  });

  test('a tool that throws is errored, and a result over the budget is withheld', async () => {
    const { permit, states } = await staged({ limit: { bytes: 10 } });
    const read = async ({ path }) => (path.endsWith('big') ? 'x'.repeat(11) : Promise.reject(new Error('broken')));
    const heard = await loop(permit, { read }, [
      ['read', { path: 'a' }],
      ['read', { path: 'big' }],
    ]);
    expect(heard).toEqual([expect.stringMatching(/broken|An error occurred/), expect.stringContaining('withheld')]);
    expect(await states()).toEqual(['errored', 'succeeded']);
  });

  test('what a transform gives is judged, and the tool gets it, with real paths', async () => {
    const { permit, states } = await staged();
    const schema = z.object({
      path: z.string().transform((path) => decodeURIComponent(path)),
      at: z.string().transform((text) => new Date(text)),
      size: z.number().transform((size) => BigInt(size) * 2n),
    });
    const ran = [];
    const save = async (args) => `ok ${ran.push(args)}`;
    const calls = ['%2E%2E/etc/passwd', 'a%2520b'].map((path) => ['save', { path, at: '2027-01-01', size: 2 }]);
    expect(await loop(permit, { save }, calls, { schema })).toEqual([
      expect.stringContaining('scope_mismatch'),
      'ok 1',
    ]);
    expect(ran).toEqual([{ path: '/workspace/a%20b', at: new Date('2027-01-01'), size: 4n }]);
    expect(await states()).toEqual(['denied', 'succeeded']);
  });

  test('a tool gets what was judged, also from a schema that freezes it or gives another value each time', async () => {
    const { permit } = await staged();
    let parses = 0;
    for (const schema of [input.readonly(), z.object({ path: z.string().transform(() => `n${++parses}`) })]) {
      const heard = await loop(permit, { save: async ({ path }) => path }, [['save', { path: 'a' }]], { schema });
      expect(heard).toEqual((await permit.calls()).items.at(-1).targets);
    }
  });

  test('a number that JSON cannot hold is not judged as something else', async () => {
    const { permit, states } = await staged();
    const schema = input.extend({ amount: z.number().transform((amount) => amount / 0) });
    const heard = await loop(permit, { save: async () => 'ran' }, [['save', { path: 'a', amount: 1 }]], { schema });
    expect([heard, await states()]).toEqual([[expect.stringContaining('amount: is not a finite number')], []]);
  });

  test('input that does not fit the schema spends nothing', async () => {
    const { permit, states } = await staged();
    const heard = await loop(permit, { save: async () => 'ran' }, [['save', { path: 7 }]]);
    expect(heard).toEqual([expect.stringMatching(/Invalid input|An error occurred/)]);
    expect(await states()).toEqual([]);
  });

  test("a tool's own error decides its outcome", async () => {
    const { permit, states } = await staged();
    const errors = { a: new NoEffect('no'), b: new DOMException('slow', 'TimeoutError'), c: new Error('broken') };
    const save = ({ path }) => Promise.reject(errors[path.at(-1)]);
    await loop(
      permit,
      { save },
      Object.keys(errors).map((path) => ['save', { path }]),
    );
    expect(await states()).toEqual(['failed', 'unknown', 'errored']);
  });

  test("a task opened from the prompt decides its scope, and a guardrail remembers the set's session", async () => {
    const { permit } = await staged({ scope: { requested: ['paths'] } });
    await permit.apply([
      { guardrail: 'no-copy', when: { effects: ['write'], after: [{ effects: ['read'] }] }, then: 'deny' },
    ]);
    const tools = { read: async () => 'read', save: async () => 'saved' };
    const turn = async (prompt, session, ...calls) =>
      loop(
        permit,
        tools,
        calls.map(([name, path]) => [name, { path }]),
        { options: { task: await permit.task(prompt), session } },
      );
    expect(await turn('Read /workspace/a', 'chat', ['read', 'a'], ['read', 'b'])).toEqual([
      'read',
      expect.stringContaining('scope_mismatch'),
    ]);
    expect(await turn('Save /workspace/b', 'chat', ['save', 'b'])).toEqual([expect.stringContaining('no-copy')]);
    expect(await turn('Save /workspace/b', 'another chat', ['save', 'b'])).toEqual(['saved']);
  });

  test('with the ledger gone, nothing runs and the loop goes on', async () => {
    const { permit, ledger } = await staged();
    const gone = permitOver(permit, { subject: 's', deadline: '1ms' }, async () => {});
    await ledger.close();
    let runs = 0;
    expect(await loop(gone, { read: async () => ++runs }, [['read', { path: '/workspace/a' }]])).toEqual([
      expect.any(String),
    ]);
    expect(runs).toBe(0);
  });
});

describe('a streaming tool of the Vercel AI SDK', () => {
  /** What a stream shows of one call: each interim value with a tilde, then the result or the error. */
  async function shown(tools, toolName) {
    const chunks = [
      { type: 'tool-call', toolCallId: 'c', toolName, input: '{"path":"a"}' },
      { type: 'finish', finishReason: { unified: 'tool-calls' }, usage: { inputTokens: {}, outputTokens: {} } },
    ];
    const model = new MockLanguageModelV4({ doStream: async () => ({ stream: simulateReadableStream({ chunks }) }) });
    const parts = [];
    for await (const part of streamText({ model, prompt: 'Go', tools }).fullStream) {
      if (part.type === 'tool-result') parts.push(`${part.preliminary ? '~' : ''}${part.output}`);
      if (part.type === 'tool-error') parts.push(part.error.message);
    }
    return parts;
  }
  const setOf = (execute) => ({
    save: aiTool({ inputSchema: input, execute }),
    read: aiTool({ inputSchema: input, execute }),
  });
  async function* progress() {
    yield* ['half', 'done'];
  }
  async function* breaks() {
    yield 'half';
    throw new Error('broken');
  }

  test.each([
    [progress, 'succeeded'],
    [breaks, 'errored'],
    [() => 'whole', 'succeeded'],
  ])('shows what it showed unguarded, and is recorded at its end: %o', async (execute, state) => {
    const { permit, states } = await staged();
    const tools = setOf(execute);
    expect(await shown(guardAiTools(permit, tools, describing), 'save')).toEqual(await shown(tools, 'save'));
    expect(await states()).toEqual([state]);
  });

  test('shows only the measured result of a read', async () => {
    const { permit } = await staged();
    expect(await shown(guardAiTools(permit, setOf(progress)), 'read')).toEqual(['~done', 'done']);
  });

  test('is known by its first call, if a plain function returns the stream', async () => {
    const { permit } = await staged();
    const tools = guardAiTools(
      permit,
      setOf(() => progress()),
      describing,
    );
    expect([await shown(tools, 'save'), await shown(tools, 'save')]).toEqual([['done'], ['~half', '~done', 'done']]);
  });
});

describe('a tool of the OpenAI Agents SDK', () => {
  const runner = new Runner({ tracingDisabled: true });
  const calling = (name, args, tools, agent = 'outer') => {
    const model = new ScriptedModel([
      [functionCall(name, args, { callId: agent })],
      [assistantMessage(`${agent} done`)],
    ]);
    return new Agent({ name: agent, model, tools });
  };
  const save = (more) =>
    agentTool({ name: 'save', description: '', parameters: input, execute: async () => 'ok', ...more });
  const approved = async (agent, paused) => {
    const state = await RunState.fromString(agent, paused.state.toString());
    state.approve(state.getInterruptions()[0]);
    return state;
  };

  test('still decides by its parsed input when it needs approval, and is asked about only once it has that', async () => {
    const { permit, states } = await staged();
    const tool = save({
      parameters: standard(input.extend({ euros: z.number().transform((euros) => ({ cents: euros * 100 })) })),
      needsApproval: async (_, { euros }) => euros.cents > 500,
    });
    const agentFor = (euros) => calling('save', { path: 'a', euros }, guardAgentTools(permit, [tool], describing));
    expect((await runner.run(agentFor(1), 'Go')).finalOutput).toBe('outer done');
    const agent = agentFor(9);
    const paused = await runner.run(agent, 'Go');
    expect([paused.interruptions.length, await states()]).toEqual([1, ['succeeded']]);
    expect((await runner.run(agent, await approved(agent, paused))).finalOutput).toBe('outer done');
    expect(await states()).toEqual(['succeeded', 'succeeded']);
  });

  test('that needs no approval does not ask for one on text that is no JSON', async () => {
    const { permit } = await staged();
    const agent = calling('save', '{"path', guardAgentTools(permit, [save()], describing));
    expect((await runner.run(agent, 'Go')).finalOutput).toBe('outer done');
  });

  test('whose own errorFunction answers is recorded by its error, and that function runs once', async () => {
    const { permit, states } = await staged();
    const heard = [];
    const errorFunction = (_, error) => `sorry ${heard.push(error.message)}`;
    const tools = { save: ({ path }) => Promise.reject(path.endsWith('a') ? new Error('broken') : new NoEffect('no')) };
    const calls = ['a', 'b', 7].map((path) => ['save', { path }]);
    expect(await LOOPS['OpenAI Agents SDK'](permit, tools, calls, { errorFunction })).toEqual([
      'sorry 1',
      'sorry 2',
      'sorry 3',
    ]);
    expect([heard, await states()]).toEqual([
      ['broken', 'no', 'Invalid JSON input for tool'],
      ['errored', 'failed'],
    ]);
  });

  test('that recovers from an error of its own has succeeded', async () => {
    const { permit, states } = await staged();
    const tools = { save: () => Promise.reject(new Error('first try')).catch(() => 'ok') };
    expect(await LOOPS['OpenAI Agents SDK'](permit, tools, [['save', { path: 'a' }]])).toEqual(['ok']);
    expect(await states()).toEqual(['succeeded']);
  });

  test('that runs out of time is unknown', async () => {
    const { permit, states } = await staged();
    const hangs = (_args, _context, { signal }) =>
      new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const heard = await LOOPS['OpenAI Agents SDK'](permit, { save: hangs }, [['save', { path: 'a' }]], {
      timeoutMs: 500,
    });
    expect(heard).toEqual([expect.stringContaining('timed out')]);
    await expect.poll(states).toEqual(['unknown']);
  });

  test('whose invoke is not that of tool() is never called before an allow', async () => {
    const { permit } = await staged();
    const ran = [];
    const own = { ...save({ needsApproval: async () => false }), invoke: async (_, text) => `ok ${ran.push(text)}` };
    for (const path of ['/etc/passwd', 'a'])
      await runner.run(calling('save', { path }, guardAgentTools(permit, [own], describing)), 'Go');
    expect(ran).toEqual(['{"path":"/workspace/a"}']);
  });

  describe('that is an agent', () => {
    const describe = { helper: { operation: 'execute' } };
    async function paused(card) {
      const world = await staged({ tools: ['helper'], operations: ['execute'], scope: {}, id: 'card', ...card });
      const ran = [];
      const inner = calling(
        'save',
        { path: 'a' },
        [save({ needsApproval: true, execute: async () => `ok ${ran.push(1)}` })],
        'inner',
      );
      const helper = inner.asTool({ toolName: 'helper' });
      const agent = calling('helper', { input: 'Go' }, guardAgentTools(world.permit, [helper], { describe }));
      const state = await approved(agent, await runner.run(agent, 'Go'));
      const resume = async () => (await runner.run(agent, state)).newItems.findLast(({ output }) => output).output;
      return { ...world, helper, ran, resume };
    }

    test('resumes from a saved run, as the one call that was allowed', async () => {
      const { resume, ran, states } = await paused({ limit: { calls: 1 } });
      expect([await resume(), ran, await states()]).toEqual(['inner done', [1], ['succeeded']]);
    });

    test('does not resume once its card is revoked', async () => {
      const { resume, ran, permit } = await paused();
      await permit.revokeCard('card');
      expect([await resume(), ran]).toEqual([expect.stringContaining('card_revoked'), []]);
    });

    test('is held to the options of each set that it is in', async () => {
      const { permit, helper, resume } = await paused();
      const other = guardAgentTools(permit, [helper], { describe, subject: 'other' });
      await runner.run(calling('helper', { input: 'Go' }, other), 'Go');
      expect(await resume()).toBe('inner done');
      expect((await permit.calls()).items.map(({ subject, reason }) => [subject, reason])).toEqual([
        ['s', 'allowed'],
        ['other', 'no_card'],
      ]);
    });
  });

  test('keeps its output schema', async () => {
    const { permit } = await staged();
    const tool = save({ outputSchema: z.object({ n: z.number() }) });
    expect(guardAgentTools(permit, [tool])[0].outputSchema).toBe(tool.outputSchema);
  });
});

test('a refusal reaches the model from a tool with an output schema', async () => {
  const { permit } = await staged();
  const calls = [
    ['read', { path: 'a' }],
    ['read', { path: '/a' }],
  ];
  const heard = await LOOPS['OpenAI Agents SDK'](permit, { read: async () => ({ n: 1 }) }, calls, {
    outputSchema: z.object({ n: z.number() }),
  });
  expect(heard).toEqual(['{"n":1}', expect.stringContaining('scope_mismatch')]);
});

test('a tool that runs elsewhere is refused at once, not passed on unguarded', async () => {
  const { permit } = await staged();
  expect(() => guardAiTools(permit, { ask: aiTool({ inputSchema: input }) })).toThrow(
    'ask does not run in this process',
  );
  expect(() => guardAgentTools(permit, [webSearchTool()])).toThrow('cannot be guarded');
});
