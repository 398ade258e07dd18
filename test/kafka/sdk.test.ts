import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { connectKafka, Withheld } from '@permit/client';
import { describe, expect, test, vi } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from '../support/fixtures.ts';
import { holdsGuardrails } from '../support/guardrails.ts';
import { noKafka, sharedKafka } from '../support/kafka.ts';
import { cloudEvent, deployment, messageFrom, ready } from '../support/kafka-deployment.ts';
import { keyPair } from '../support/key-pair.ts';
import { eventually, listen } from '../support/sandbox.ts';

describe.skipIf(noKafka)('the SDK over Kafka', { timeout: 180_000 }, () => {
  test('guard follows links, withholds a large read, waits for a person, and reports', async () => {
    const { box, admin, sender, sdk, nodes } = await deployment();
    const [small, large] = [box.file('small', 'in/small'), box.file('x'.repeat(200), 'in/large')];
    symlinkSync(box.file('secret', 'out/secret'), join(box.work, 'in/link'));
    await admin.apply([{ tools: [tool('read_file', 'read', { path: 'path' }), payTool()] }]);
    await admin.grant([
      logCard({ id: 'reads', tools: ['read_file'], scope: { paths: [`${box.work}/in/**`] }, limit: { bytes: 100 } }),
      payCard({ subject: 'reader', requires_human_for: ['pay'] }),
    ]);
    const ledgerKeys = `${nodes[0].url}/.well-known/jwks.json`;
    const permit = await sdk(await sender('worker'), { subject: 'reader', ledgerKeys });

    const read = permit.guard('read_file', ({ path }) => readFileSync(path, 'utf8'));
    expect(await read({ path: small })).toBe('small');
    await expect(read({ path: join(box.work, 'in/link') })).rejects.toMatchObject({ reason: 'scope_mismatch' });
    await expect(read({ path: large })).rejects.toThrow(Withheld);
    expect((await admin.getCard('reads')).used.bytes).toBe(5);

    const pay = vi.fn((_, { call }) => call);
    const paid = permit.guard('pay', pay)({ to: 'A1', amount: 10 }, { wait: '1m' });
    const review = await eventually('a review', async () => (await admin.calls({ state: 'review' })).items[0]);
    await admin.approve(review.call, { digest: review.digest });
    expect((await admin.getCall(await paid)).state).toBe('succeeded');
    expect(pay).toHaveBeenCalledOnce();

    await admin.revokeKey('worker');
    await expect(read({ path: small })).rejects.toMatchObject({ code: 'unauthenticated' });
  });

  test('guardrails hold, and a trace comes from the call, its event or its header', async () => {
    const { admin, sender, sdk, peer } = await deployment();
    const worker = await sender('worker');
    const permit = await sdk(worker, { subject: 'assistant' });
    await holdsGuardrails(admin, permit);

    const traces = ['a', 'b', 'c'].map((digit) => digit.repeat(32));
    const [own, ofEvent, inHeader] = traces.map((trace) => `00-${trace}-00f067aa0ba902b7-01`);
    await permit.call(logRead({ id: 'a', traceparent: own }));
    for (const attributes of [{ id: 'b', traceparent: ofEvent }, { id: 'c' }]) {
      const message = messageFrom(worker, cloudEvent('intent', logRead(), attributes));
      await peer.publish('intents', { ...message, headers: { ...message.headers, traceparent: inHeader } });
      await eventually('an answer', () => peer.answersTo(attributes.id)[0], 60);
    }
    expect(await Promise.all(['a', 'b', 'c'].map(async (id) => (await admin.getCall(id)).trace))).toEqual(traces);
  });

  test('an agent has the ledger run a tool, and a reporter sends a receipt', async () => {
    const { admin, sender, sdk } = await deployment();
    const { url } = await listen(({ reply }) => reply(500));
    await admin.apply([{ tools: [payTool({ run: { method: 'POST', url } })] }]);
    await admin.grant([payCard()]);
    const agent = await sdk(await sender('agent', 'agent', { subject: 'clerk' }));
    const bank = await sdk(await sender('bank', 'reporter', { tools: ['pay'] }));
    const { call, state } = await agent.run(payment());
    expect(state).toBe('unknown');
    expect(await bank.receipt({ call, status: 'succeeded' })).toMatchObject({ call, state: 'succeeded' });
    await expect(agent.call(logRead())).rejects.toMatchObject({ code: 'forbidden' });
  });

  test("neither a forged allow nor another sender's runs the tool", async () => {
    const { admin, sender, sdk, peer, jwks, startNode, nodes } = await deployment();
    await admin.grant([logCard({ subject: 'rival' })]);
    const [worker, rival] = [await sender('worker'), await sender('rival')];
    const permit = await sdk(worker, { subject: 'reader', deadline: '2m' });
    // With a known attempt, the answers can lie in the topic ahead of the real one.
    const [id, attempt] = ['c-1', 'seen-in-the-topic'];
    expect((await peer.ask(rival, logRead({ subject: 'rival', attempt }), { id })).decision).toBe('allow');
    const rivals = peer.heard.decisions[0];
    await nodes[0].kill('SIGTERM');

    const run = vi.fn();
    const read = permit.guard({ name: 'fs.read', operation: 'read', resource: 'path' }, run);
    const outcome = read({ path: '/workspace/logs/app.json' }, { id, attempt }).catch((error) => error);
    const forger = { name: jwks.keys[0].kid, tenant: 'default', ...keyPair() };
    const forged = messageFrom(forger, { ...rivals, sender: 'worker' });
    const replayed = peer.messageOf(rivals);
    await peer.publish('decisions', forged, { ...forged, headers: {} }, replayed);
    await ready(await startNode());
    expect(await outcome).toMatchObject({ name: 'Refused', reason: 'id_reused' });
    expect(run).not.toHaveBeenCalled();
  });

  test('with no ledger, or with the wrong keys for it, nothing runs', async () => {
    const { admin, sender, sdk, jwks } = await deployment();
    await admin.grant([logCard()]);
    const worker = await sender('worker');
    const other = { ...keyPair().publicKey.export({ format: 'jwk' }), kid: jwks.keys[0].kid };
    const permit = await sdk(worker, { subject: 'reader', deadline: '3s', ledgerKeys: { keys: [other] } });
    const run = vi.fn();
    const read = permit.guard({ name: 'fs.read', operation: 'read', resource: 'path' }, run);
    await expect(read({ path: '/workspace/logs/app.json' })).rejects.toMatchObject({ code: 'unavailable' });
    expect(run).not.toHaveBeenCalled();

    const options = { ...(await sharedKafka()), keyName: 'worker', privateKey: worker.privateKey, ledgerKeys: jwks };
    await expect(connectKafka(options)).rejects.toThrow('permit serve --kafka');
    await expect(connectKafka({ ...options, privateKey: 'permit_abc' })).rejects.toThrow('privateKey: must be');
  });
});
