import { readdirSync } from 'node:fs';
import { clientOf } from '@permit/kafka';
import { describe, expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool } from '../support/fixtures.ts';
import { noKafka, sharedKafka } from '../support/kafka.ts';
import { cloudEvent, deployment, messageFrom, ready } from '../support/kafka-deployment.ts';
import { keyPair } from '../support/key-pair.ts';
import { freshDatabase, noPostgres, sql } from '../support/postgres.ts';
import { eventually, listen } from '../support/sandbox.ts';

const GZIP = 1;
const twoNodes = async (nodes = [[], []]) => deployment({ store: await freshDatabase(), nodes });

/** The sum of the offsets that the intake has committed. */
async function committed({ kafka, peer }) {
  const admin = peer.client.admin();
  await admin.connect();
  const groupId = `${kafka.prefix}permit.intake`;
  const [{ partitions }] = await admin.fetchOffsets({ groupId, topics: [peer.topic('intents')] });
  await admin.disconnect();
  return partitions.reduce((sum, { offset }) => sum + Math.max(Number(offset), 0), 0);
}

describe.skipIf(noKafka || noPostgres)('two nodes on Kafka and PostgreSQL', { timeout: 180_000 }, () => {
  test('a bad message is refused without its content, and the next one is served', async () => {
    const { box, admin, sender, peer, log } = await twoNodes();
    await admin.grant([logCard({ limit: { calls: 100 } })]);
    const worker = await sender('worker');
    const agent = await sender('agent', 'agent', { subject: 'reader' });
    await admin.createKey({ name: 'bearer-only', kind: 'executor' });
    const intent = (more, data) => cloudEvent('intent', logRead({ args: { note: 'SECRET' }, ...data }), more);
    const signed = (content) => messageFrom(worker, content);
    const good = signed(intent());
    const padded = (bytes) => signed(intent({}, { args: { note: 'SECRET'.padEnd(bytes) } }));
    const headers = Object.fromEntries(Array.from({ length: 50_000 }, (_, index) => [`h${index}`, '']));

    const bad = {
      'signed by a stranger': ['unauthenticated', messageFrom({ ...worker, ...keyPair() }, intent())],
      altered: ['unauthenticated', { ...good, value: Buffer.from(String(good.value).replace('app', 'all')) }],
      unsigned: ['unauthenticated', { ...good, headers: {} }],
      'a short signature': ['unauthenticated', { ...good, headers: { ...good.headers, 'permit-signature': '!' } }],
      'a flood of headers': ['unauthenticated', { ...good, headers }],
      'an unknown key': ['unauthenticated', messageFrom({ ...worker, name: 'SECRET' }, intent())],
      'a key with no public key': ['unauthenticated', messageFrom({ ...worker, name: 'bearer-only' }, intent())],
      'an unknown tenant': ['unauthenticated', { ...good, key: 'SECRET' }],
      'no tenant': ['invalid_request', { ...good, key: null }],
      'a path for a tenant': ['invalid_request', { ...good, key: '../SECRET' }],
      oversized: ['too_large', padded(1024 * 1024), { compression: GZIP }],
      'far oversized': ['too_large', padded(40 * 1024 * 1024), { compression: GZIP }],
      empty: ['invalid_request', signed('')],
      'no value': ['invalid_request', { ...good, value: null }],
      'not JSON': ['invalid_request', signed('{"SECRET')],
      'not UTF-8': ['invalid_request', signed(Buffer.from([0x22, 0xff, 0x22]))],
      'a repeated field': ['invalid_request', signed(String(good.value).replace('{', '{"SECRET":1,"SECRET":2,'))],
      'too deep': ['invalid_request', signed('['.repeat(5000) + ']'.repeat(5000))],
      'no CloudEvent': ['invalid_request', signed(logRead())],
      'another type': ['invalid_request', signed(intent({ type: 'SECRET' }))],
      'no time': ['invalid_request', signed(intent({ time: undefined }))],
      'two ids': ['invalid_request', signed(intent({}, { id: 'SECRET' }))],
      'an unknown field': ['invalid_request', signed(intent({}, { SECRET: 1 }))],
      'a bad unit': ['invalid_request', signed(intent({}, { usage: { SECRET: -1 } }))],
      'the wrong kind of key': ['forbidden', messageFrom(agent, intent())],
      'an intent among receipts': ['invalid_request', good, { to: 'receipts' }],
    };
    for (const [name, [reason, message, options]] of Object.entries(bad)) {
      expect((await peer.refusalOf(message, options)).reason, name).toBe(reason);
      expect((await peer.ask(worker, logRead())).decision, `after ${name}`).toBe('allow');
    }
    for (const minutes of [-6, 6]) {
      const time = new Date(Date.now() + minutes * 60_000).toISOString();
      expect(await peer.ask(worker, logRead(), { time })).toMatchObject({ decision: 'deny', reason: 'intent_expired' });
    }
    expect((await peer.ask(worker, logRead(), { tenant: null, traceparent: 'any' })).decision).toBe('allow');

    expect((await log()).filter(({ type }) => type === 'call.decided')).toHaveLength(Object.keys(bad).length + 3);
    expect(JSON.stringify(peer.heard)).not.toContain('SECRET');
    expect(peer.heard.unsigned).toEqual([]);
    const files = readdirSync(box.home, { recursive: true }).join('\n');
    expect(files).toContain('default');
    expect(files).not.toMatch(/SECRET/i);
  });

  test('a revoke acknowledged by one node refuses the next call on the other', async () => {
    const { nodes, key, admin, sender, peer } = await twoNodes([['--roles', 'api'], ['--roles=intake']]);
    const [api, intake] = nodes.map((node) => node.as(key));
    const worker = await sender('worker');
    for (let round = 0; round < 5; round++) {
      const { id } = await api.post('/v1/cards', logCard({ id: `card-${round}` }));
      expect((await peer.ask(worker, logRead({ card: id }))).reason).toBe('allowed');
      await api.post(`/v1/cards/${id}/revoke`);
      expect((await peer.ask(worker, logRead({ card: id }))).reason).toBe('card_revoked');
    }
    expect((await intake.send('GET', '/v1/cards')).status).toBe(404);
    expect(await intake.get('/healthz')).toEqual({ status: 'ok' });

    await admin.revokeKey('worker');
    const intent = () => messageFrom(worker, cloudEvent('intent', logRead()));
    expect((await peer.refusalOf(intent())).reason).toBe('unauthenticated');
    const successor = await sender('worker');
    expect((await peer.refusalOf(intent())).reason).toBe('unauthenticated');
    expect((await peer.ask(successor, logRead())).reason).toBe('card_revoked');
  });

  test('a receipt settles an unknown outcome, and the feed, deduplicated, equals the log', async () => {
    const { nodes, startNode, admin, sender, peer, log } = await twoNodes([['--roles=intake'], ['--roles=reconciler']]);
    await admin.apply([{ tools: [payTool({ timeout: '500ms' })] }]);
    await admin.grant([payCard()]);
    const worker = await sender('worker');
    const bank = await sender('bank', 'reporter', { tools: ['pay'] });
    const strangers = [await sender('post', 'reporter', { tools: ['mail'] }), await sender('other-worker')];
    const { call } = await peer.ask(worker, payment());
    const becomes = (state) => eventually(state, async () => (await admin.getCall(call)).state === state);
    await becomes('unknown');
    expect((await peer.ask(worker, payment())).reason).toBe('outcome_pending');

    const receipt = (from) => messageFrom(from, cloudEvent('receipt', { call, status: 'succeeded', receipt: 'tx-1' }));
    for (const stranger of strangers) {
      expect((await peer.refusalOf(receipt(stranger), { to: 'receipts' })).reason).toBe('forbidden');
    }
    await peer.publish('receipts', receipt(bank), receipt(bank));
    await becomes('succeeded');
    expect((await admin.getCall(call)).evidence.at(-1)).toMatchObject({ source: 'receipt', receipt: 'tx-1' });
    expect((await peer.ask(worker, payment())).reason).toBe('already_done');

    const caughtUp = () => eventually('the feed', async () => peer.feedOf().length === (await log()).length, 60);
    await caughtUp();
    expect(await nodes[0].kill('SIGTERM')).toBe(0);
    await admin.grant([logCard()]);
    await ready(await startNode('--roles=intake'));
    await caughtUp();
    expect(peer.feedOf()).toEqual(await log());
    // The new node went on from the position, and committed intents were not decided again.
    expect(peer.heard.events.filter(({ data }) => data.seq === 1)).toHaveLength(1);
    expect(peer.heard.decisions).toHaveLength(3);
  });

  test('a repeat gives the permission again only to the same attempt, and to no other tenant', async () => {
    const { admin, adminOf, sender, peer } = await twoNodes();
    const other = await adminOf('other');
    for (const tenant of [admin, other]) await tenant.grant([logCard()]);
    const worker = await sender('worker');
    const [twin, rival] = [
      await sender('worker', 'executor', { via: other, pair: worker.pair }),
      await sender('rival'),
    ];
    const reason = async (from, id, attempt) => (await peer.ask(from, logRead({ attempt }), { id })).reason;

    expect(await peer.ask(worker, logRead({ attempt: 'a' }), { id: 'c-1' })).toMatchObject({
      attempt: 'a',
      call: 'c-1',
    });
    expect(await reason(worker, 'c-1', 'a')).toBe('allowed');
    expect(await reason(worker, 'c-1', 'b')).toBe('duplicate_call');
    expect(await reason(rival, 'c-1', 'a')).toBe('duplicate_call');
    expect([await reason(worker, 'c-2'), await reason(worker, 'c-2')]).toEqual(['allowed', 'duplicate_call']);

    for (const tenant of [undefined, 'default']) {
      const replayed = { ...messageFrom(worker, cloudEvent('intent', logRead(), { tenant })), key: 'other' };
      expect((await peer.refusalOf(replayed)).reason).toBe('forbidden');
    }
    expect((await other.calls()).items).toEqual([]);
    expect((await peer.ask(twin, logRead(), { tenant: 'other' })).reason).toBe('allowed');
  });

  test('a slow destination holds up no other intent, and its offset waits for its answer', async () => {
    const setup = await twoNodes([[]]);
    const { admin, sender, peer, nodes } = setup;
    const waiting = [];
    const { url } = await listen(({ reply }) => waiting.push(reply));
    await admin.apply([{ tools: [payTool({ run: { method: 'POST', url }, timeout: '2m' })] }]);
    await admin.grant([logCard(), payCard()]);
    const [worker, agent] = [await sender('worker'), await sender('agent', 'agent', { subject: 'clerk' })];

    const run = messageFrom(agent, cloudEvent('run', payment(), { id: 'slow' }));
    await peer.publish('intents', run, run);
    await eventually('the request', () => waiting.length === 1);
    expect((await peer.ask(worker, logRead())).decision).toBe('allow');
    expect(await committed(setup)).toBe(0);
    waiting[0](200, { paid: true });
    await eventually('both answers', () => peer.answersTo('slow').length === 2);
    expect(peer.answersTo('slow')).toMatchObject([
      { state: 'succeeded', result: { paid: true } },
      { state: 'succeeded', reason: 'duplicate_call' },
    ]);

    // A node that is told to stop finishes its runs. This result is too large for the topic.
    const large = peer.ask(agent, payment({ to: 'A2' }), {}, 'run');
    await eventually('the request', () => waiting.length === 2);
    const exit = nodes[0].kill('SIGTERM');
    await eventually('shutting down', () => fetch(`${nodes[0].url}/readyz`).then(({ ok }) => !ok, Boolean));
    waiting[1](200, 'x'.repeat(2_000_000));
    expect(await large).toMatchObject({ state: 'succeeded', deliver: false });
    expect([await exit, await committed(setup), waiting.length]).toEqual([0, 4, 2]);
  });

  test('a damaged tenant blocks no other', async () => {
    const store = await freshDatabase();
    const { box, admin, adminOf, sender, peer, log, startNode } = await deployment({ store, nodes: [['--roles=api']] });
    box.damaged = true;
    const other = await adminOf('broken');
    const [worker, victim] = [await sender('worker'), await sender('worker', 'executor', { via: other })];
    for (const tenant of [admin, other]) await tenant.grant([logCard()]);
    await sql(store, "DELETE FROM permit_events WHERE tenant = 'broken' AND seq = 1");
    await ready(await startNode());

    const onFirst = (from, id) => ({ ...messageFrom(from, cloudEvent('intent', logRead(), { id })), partition: 0 });
    expect((await peer.refusalOf(onFirst(victim, 'c-1'))).reason).toBe('ledger_damaged');
    await peer.publish('intents', onFirst(worker, 'c-2'));
    expect((await eventually('an answer', () => peer.answersTo('c-2')[0])).decision).toBe('allow');
    await eventually('the feed', async () => peer.feedOf().length === (await log()).length);
    expect(peer.feedOf('broken')).toEqual([]);
  });
});

describe.skipIf(noKafka || noPostgres)('the feed', { timeout: 180_000 }, () => {
  test('goes on with the new branch after a restore is recovered', async () => {
    const store = await freshDatabase();
    const { box, admin, peer, nodes, startNode } = await deployment({ store });
    const tables = ['permit_events', 'permit_streams'];
    for (const table of tables) await sql(store, `CREATE TABLE backup_${table} AS TABLE ${table}`);
    for (const id of ['lost-1', 'lost-2', 'lost-3']) await admin.grant([logCard({ id })]);
    await eventually('the feed', () => peer.feedOf().length === 4);
    await Promise.all([admin.close(), nodes[0].kill('SIGTERM')]);
    for (const table of tables) await sql(store, `DELETE FROM ${table}; INSERT INTO ${table} TABLE backup_${table}`);

    await ready(await startNode());
    await box.ok('recover');
    const { lines: log } = await box.json('log');
    expect(log.map(({ type }) => type)).toContain('ledger.recovered');
    await eventually('the new branch', () => peer.feedOf().length === 3 + log.length);
    expect(peer.feedOf().toSpliced(1, 3)).toEqual(log);
  });

  test('goes on without a gap after an archive, and after the archived events if it was behind', async () => {
    const { box, admin, peer, nodes, startNode } = await deployment({ store: await freshDatabase() });
    const published = (seq) => eventually(`event ${seq}`, () => peer.feedOf().at(-1)?.seq === seq, 60);
    const archive = () => box.ok('archive', 'archive', '--before', '0s');
    await admin.grant([logCard({ id: 'first' })]);
    await published(2);
    await archive();
    await published(3);

    await nodes[0].kill('SIGTERM');
    for (const id of ['unheard', 'unheard-too']) await admin.grant([logCard({ id })]);
    await archive();
    await ready(await startNode());
    await published(6);
    expect(peer.feedOf().map(({ seq }) => seq)).toEqual([1, 2, 3, 6]);
    expect(peer.feedOf().at(-1)).toMatchObject({ type: 'ledger.archived', through: 5 });
  });
});

describe.skipIf(noKafka)('compression', { timeout: 180_000 }, () => {
  // With this setting the broker compresses, with the Java libraries that most producers use.
  test.each(['gzip', 'snappy', 'lz4', 'zstd'])('%s is read, up to a bound', async (value) => {
    const kafka = await sharedKafka();
    const topics = clientOf(kafka).admin();
    await topics.connect();
    const configEntries = [{ name: 'compression.type', value }];
    await topics.createTopics({
      topics: [{ topic: `${kafka.prefix}permit.intents`, numPartitions: 1, configEntries }],
      waitForLeaders: false,
    });
    await topics.disconnect();
    const { admin, sender, peer } = await deployment({ kafka });
    await admin.grant([logCard({ limit: { calls: 500 } })]);
    const worker = await sender('worker');
    const huge = { key: 'default', value: Buffer.alloc(17 * 1024 * 1024) };
    expect((await peer.refusalOf(huge, { compression: GZIP })).reason).toBe('too_large');
    await peer.publish(
      'intents',
      ...Array.from({ length: 500 }, () => messageFrom(worker, cloudEvent('intent', logRead()))),
    );
    await eventually('every answer', () => peer.heard.decisions.length === 500, 60);
    expect(peer.heard.decisions.filter(({ data }) => data.decision !== 'allow')).toEqual([]);
  });
});
