import { Agent, tool as agentTool, Runner, setTracingDisabled, webSearchTool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { tool as aiTool, generateText, stepCountIs } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { guardAgentTools, guardAiTools } from './frameworks.ts';
import { methodsOf, permitOver } from './permit.ts';

setTracingDisabled(true);

const input = z.object({ path: z.string() });
const describing = { describe: { save: { operation: 'write', resource: 'path' } } };

/** Each runs its library's own loop on a model that makes one call a turn. Gives what the model read back. */
const LOOPS = {
  async 'Vercel AI SDK'(permit, tools, calls) {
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
      Object.entries(tools).map(([name, execute]) => [name, aiTool({ inputSchema: input, execute })]),
    );
    await generateText({
      model,
      prompt: 'Go',
      tools: guardAiTools(permit, set, describing),
      stopWhen: stepCountIs(20),
    });
    const { prompt } = model.doGenerateCalls.at(-1);
    return prompt.filter(({ role }) => role === 'tool').map(({ content }) => content[0].output.value);
  },

  async 'OpenAI Agents SDK'(permit, tools, calls, more = {}) {
    const model = new ScriptedModel([
      ...calls.map(([name, args], index) => [functionCall(name, args, { callId: `c${index}` })]),
      [assistantMessage('Done')],
    ]);
    const list = Object.entries(tools).map(([name, execute]) =>
      agentTool({ name, description: name, parameters: input, execute, ...more }),
    );
    const agent = new Agent({ name: 'test', model, tools: guardAgentTools(permit, list, describing) });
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

test('of a tool that yields, the model gets the last value', async () => {
  const { permit } = await staged();
  const read = async function* () {
    yield* ['first', 'last'];
  };
  expect(await LOOPS['Vercel AI SDK'](permit, { read }, [['read', { path: 'a' }]])).toEqual(['last']);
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
