import { context, trace } from '@opentelemetry/api';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { connect } from '@permit/client';
import { expect, onTestFinished, test } from 'vitest';
import { askOwners } from '../../packages/ledger/src/destinations/owners.ts';
import { buildServer } from '../../services/api/src/server.ts';
import { allowPaying, destination } from '../support/destination.ts';
import { logCard, logRead, payment } from '../support/fixtures.ts';
import { memoryLedger } from '../support/memory-ledger.ts';
import { Sandbox } from '../support/sandbox.ts';

const [A, B] = ['a', 'b'].map((digit) => digit.repeat(32));
const parentIn = (trace) => `00-${trace}-00f067aa0ba902b7-01`;

async function served() {
  const memory = memoryLedger({ askOwners });
  const { key } = await memory.admin.createKey({ name: 'root', kind: 'admin' });
  const app = buildServer({ ledger: memory.ledger });
  onTestFinished(() => app.close());
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  const post = async (path, body, traceparent) => {
    const headers = { authorization: `Bearer ${key}`, traceparent };
    return (await fetch(url + path, { method: 'POST', headers, body: JSON.stringify(body) })).json();
  };
  const traces = async () => (await memory.admin.calls()).items.map(({ trace }) => trace);
  return { ...memory, url, key, post, traces };
}

test("a call keeps its own trace, or else its request's", async () => {
  const { post, traces } = await served();
  await post('/v1/calls', [logRead(), logRead({ traceparent: parentIn(B) })], parentIn(A));
  await post('/v1/calls', logRead(), `01-${A}-00f067aa0ba902b7-01-later`);
  expect(await traces()).toEqual([A, B, A]);
});

test('permit calls --trace leads from a trace to its calls', async () => {
  const { post, url, key } = await served();
  await post(
    '/v1/calls',
    [logRead({ id: 'one' }), logRead({ traceparent: parentIn(B) }), logRead({ id: 'two' })],
    parentIn(A),
  );
  const { stdout } = await new Sandbox({ PERMIT_URL: url, PERMIT_KEY: key }).run(['calls', '--trace', A, '--json']);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).id),
  ).toEqual(['one', 'two']);
});

test('a malformed traceparent is ignored, and the call is decided', async () => {
  const { admin, traces } = await served();
  await admin.grant([logCard({ limit: { calls: 99 } })]);
  const good = parentIn(A);
  const bad = ['', A, parentIn('0'.repeat(32)), good.toUpperCase(), `ff${good.slice(2)}`, `${good}-x`, `${good}\n`];
  for (const traceparent of bad) expect((await admin.call(logRead({ traceparent }))).decision).toBe('allow');
  expect(await traces()).toEqual(bad.map(() => undefined));
});

test('another trace is no new action: it gets no second run, and no way round a rejection', async () => {
  const { admin, key } = memoryLedger();
  await admin.grant([logCard({ requires_human_for: ['read'] })]);
  const approver = await key('ann', 'approver');
  const from = (trace, more) => admin.call(logRead({ traceparent: parentIn(trace), ...more }));
  const { call, digest } = await from(A);
  await approver.approve(call, { digest });
  expect(await from(B, { attempt: 'x' })).toMatchObject({ decision: 'allow', call });
  expect(await from(A, { id: call, attempt: 'x' })).toMatchObject({ decision: 'allow', call });
  expect((await from(A, { id: call })).reason).toBe('duplicate_call');
  expect((await admin.calls({ trace: B })).items).toMatchObject([{ call }]);
  await approver.reject((await from(A)).call);
  expect((await from(B)).reason).toBe('approval_rejected');
});

test("the owner, the destination and the receipt's server get the traceparent of a run", async () => {
  const { admin, post } = await served();
  const bank = await destination();
  await allowPaying(admin, bank, { facts: { to: 'object:account', amount: 'quantity:amount' } });
  expect((await post('/v1/run', payment(), parentIn(A))).state).toBe('succeeded');
  await post('/v1/run', payment({ amount: 1 }), 'nonsense');
  for (const requests of Object.values(bank.seen)) {
    expect(requests.map(({ headers }) => headers.traceparent)).toEqual([parentIn(A), undefined]);
  }
});

test("each decision of the SDK is a span in the application's trace, with no payload", async () => {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register({ propagator: null });
  onTestFinished(() => void [trace.disable(), context.disable()]);
  const { admin, url, key } = await served();
  await admin.grant([logCard({ id: 'logs' })]);
  const permit = await connect({ url, key, subject: 'reader' });
  onTestFinished(permit.close);
  const read = permit.guard({ name: 'fs.read', operation: 'read', resource: 'path' }, () => 'SECRET');

  // These travel in one list, and each stays in its own trace.
  const turns = await Promise.all(
    [
      () => read({ path: '/workspace/logs/SECRET.json' }, { id: 'good' }),
      () => read({ path: '/SECRET' }, { id: 'bad' }),
      () => permit.run({ id: 'run', tool: 'other', args: { text: 'SECRET' } }),
      () => permit.call({ tool: 'fs.read', SECRET: 1 }),
    ].map((work) =>
      trace.getTracer('app').startActiveSpan('turn', (turn) =>
        work()
          .catch(() => {})
          .then(() => turn.spanContext()),
      ),
    ),
  );
  const spans = turns.map(({ spanId }) =>
    exporter.getFinishedSpans().find((span) => span.parentSpanContext?.spanId === spanId),
  );
  expect(spans[0].name).toBe('permit.decide');
  expect(spans[0].attributes).toEqual({
    ...{ 'permit.tool': 'fs.read', 'permit.subject': 'reader', 'permit.call': 'good' },
    ...{ 'permit.decision': 'allow', 'permit.reason': 'allowed', 'permit.card': 'logs' },
  });
  expect(spans[1]).toMatchObject({ attributes: { 'permit.reason': 'scope_mismatch' }, status: { code: 0 } });
  expect(spans[3]).toMatchObject({ attributes: { 'error.type': 'invalid_request' }, status: { code: 2 } });
  expect(JSON.stringify(spans.map(({ attributes, events, status }) => [attributes, events, status]))).not.toContain(
    'SECRET',
  );
  for (const [index, id] of ['good', 'bad', 'run'].entries())
    expect((await admin.getCall(id)).trace).toBe(turns[index].traceId);
});
