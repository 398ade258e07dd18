// Intents a second through Kafka, on PostgreSQL. It starts both servers on loopback, and needs a build.
//   node test/bench/kafka.mjs [--intents 20000] [--tenants 1] [--nodes 1]
import { execFileSync, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import kafkajs from 'kafkajs';
import { connect, connectKafka } from '../../dist/index.js';
import * as broker from '../../infra/kafka.mjs';
import { root } from '../../infra/workspace.mjs';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values } = parseArgs({ options: { intents: text('20000'), tenants: text('1'), nodes: text('1') } });
const [intents, tenants, nodes] = [values.intents, values.tenants, values.nodes].map(Number);
const PARTITIONS = 8;
const WARM_UP = 2000;
const CALL = { subject: 'reader', tool: 'fs.read', operation: 'read', resource: '/logs/app.json' };
const CARD = {
  subject: 'reader',
  tools: ['fs.read'],
  operations: ['read'],
  scope: { paths: ['/logs/*.json'] },
  limit: { calls: 1e9 },
  ttl: '1h',
};

const [folder, databaseFolder] = ['bench', 'postgres'].map((name) => mkdtempSync(join(tmpdir(), `permit-${name}-`)));
const postgres = (verb) => String(execFileSync(join(root, 'infra/postgres.sh'), [verb, databaseFolder])).trim();
const cleanups = [() => rmSync(folder, { recursive: true, force: true })];

async function register(store) {
  const senders = [];
  for (let index = 0; index < tenants; index++) {
    const tenant = `tenant-${index}`;
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    const admin = await connect({ data: join(folder, 'admin'), store, tenant });
    const public_key = publicKey.export({ type: 'spki', format: 'pem' });
    await admin.createKey({ name: 'worker', kind: 'executor', public_key });
    await admin.grant([CARD]);
    await admin.close();
    senders.push({ tenant, privateKey, partition: index % PARTITIONS });
  }
  return senders;
}

async function serve(store, brokers) {
  const flags = ['--json', '--port', '0', '--data', join(folder, randomUUID()), '--store', store, '--kafka', brokers];
  const env = { ...process.env, PERMIT_KEYRING: join(folder, 'admin/keyring.json') };
  const node = spawn(process.execPath, [join(root, 'dist/cli.js'), 'serve', ...flags], { env, stdio: [0, 'pipe', 2] });
  const exited = once(node, 'exit');
  cleanups.push(() => node.kill() && exited);
  const { url } = JSON.parse(await once(node.stdout, 'data'));
  while (!(await fetch(`${url}/readyz`)).ok) await sleep(200);
  return url;
}

function intent({ tenant, privateKey, partition }) {
  const [id, time, data] = [randomUUID(), new Date().toISOString(), { ...CALL, attempt: randomUUID() }];
  const event = { specversion: '1.0', type: 'permit.intent.v1', source: 'bench', id, time, data };
  const value = Buffer.from(JSON.stringify(event));
  const headers = { 'permit-key': 'worker', 'permit-signature': sign(null, value, privateKey).toString('base64') };
  return { key: tenant, partition, value, headers };
}

/** From the first intent's publishing to the last answer's arrival. Intents are signed beforehand. */
async function throughput(brokers, senders) {
  const kafka = new kafkajs.Kafka({ brokers: [brokers], logLevel: kafkajs.logLevel.NOTHING });
  const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  const consumer = kafka.consumer({ groupId: 'bench', maxWaitTimeInMs: 100 });
  const allowed = new Set();
  try {
    await Promise.all([producer.connect(), consumer.connect()]);
    await consumer.subscribe({ topic: 'permit.decisions', fromBeginning: true });
    await consumer.run({
      eachBatch: async ({ batch }) => {
        for (const { data } of batch.messages.map(({ value }) => JSON.parse(value))) {
          if (data.decision === 'allow') allowed.add(data.id);
        }
      },
    });
    const round = async (count) => {
      const messages = Array.from({ length: count }, (_, index) => intent(senders[index % tenants]));
      const [wanted, started] = [allowed.size + count, performance.now()];
      while (messages.length > 0) await producer.send({ topic: 'permit.intents', messages: messages.splice(0, 500) });
      while (allowed.size < wanted) {
        if (performance.now() - started > 300_000)
          throw new Error(`${wanted - allowed.size} intents were not allowed.`);
        await sleep(5);
      }
      return Math.round((1000 * count) / (performance.now() - started));
    };
    await round(WARM_UP);
    return await round(intents);
  } finally {
    await Promise.all([producer.disconnect(), consumer.disconnect()]);
  }
}

/** One call at a time through the SDK, which signs the intent and verifies the answer. */
async function latency(brokers, { tenant, privateKey }, url) {
  const ledgerKeys = `${url}/.well-known/jwks.json`;
  const permit = await connectKafka({ brokers, tenant, keyName: 'worker', privateKey, ledgerKeys });
  cleanups.push(() => permit.close());
  const times = [];
  for (let index = 0; index < 600; index++) {
    const started = performance.now();
    const { decision } = await permit.call(CALL);
    if (decision !== 'allow') throw new Error('A call was not allowed.');
    times.push(performance.now() - started);
  }
  const sorted = times.slice(100).sort((one, other) => one - other);
  const at = (share) => Number(sorted[Math.floor(share * sorted.length)].toFixed(1));
  return { p50_ms: at(0.5), p99_ms: at(0.99) };
}

try {
  cleanups.push(
    () => postgres('remove'),
    () => broker.stop(join(folder, 'kafka'), 'SIGKILL'),
  );
  const store = postgres('start');
  const { PLAINTEXT: brokers } = await broker.start(join(folder, 'kafka'));
  const senders = await register(store);
  const [url] = await Promise.all(Array.from({ length: nodes }, () => serve(store, brokers)));
  const intents_per_second = await throughput(brokers, senders);
  const alone = await latency(brokers, senders[0], url);
  const machine = `${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}, Kafka ${broker.VERSION}`;
  console.log(JSON.stringify({ intents, tenants, nodes, intents_per_second, ...alone, machine }));
} finally {
  for (const cleanup of cleanups.reverse()) await cleanup();
}
