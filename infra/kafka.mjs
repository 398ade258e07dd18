// Runs one Apache Kafka broker on loopback, from its Maven Central jars, for machines with no Docker engine.
//   node infra/kafka.mjs fetch               fetches the jars into the user's cache
//   node infra/kafka.mjs start FOLDER        prints the address; started again, it keeps its port and its data
//   node infra/kafka.mjs stop FOLDER
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const VERSION = '4.3.2';
const ARTIFACTS = [
  ['org.apache.kafka', 'kafka_2.13', VERSION],
  ['org.slf4j', 'slf4j-simple', '1.7.36'],
];
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'permit-ledger');
const JARS = join(CACHE, `kafka-${VERSION}`);
const JAVA = ['-Xmx384m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-cp', join(JARS, '*')];
const START_MS = 180_000;

const run = (program, args, options) =>
  promisify(execFile)(program, args, { maxBuffer: 1 << 26, ...options }).catch((error) => {
    throw new Error(`${error.message}${error.stdout ?? ''}`);
  });

const works = (program) =>
  run(program, ['-version']).then(
    () => true,
    () => false,
  );

export const isFetched = () => existsSync(JARS);

async function fetchJars() {
  if (!(await works('java')) || (!isFetched() && !(await works('mvn')))) {
    if (process.getuid?.() !== 0) throw new Error('Kafka needs Java 17 or later, and Maven. Install them first.');
    await run('apt-get', ['update']);
    await run('apt-get', ['install', '-y', '--no-install-recommends', 'default-jre-headless', 'maven']);
  }
  if (isFetched()) return;
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(join(CACHE, 'fetching-'));
  const named = ([group, artifact, version]) =>
    `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
  writeFileSync(
    join(draft, 'pom.xml'),
    `<project><modelVersion>4.0.0</modelVersion>${named(['local', 'broker', '0'])}<dependencies>
      ${ARTIFACTS.map((artifact) => `<dependency>${named(artifact)}</dependency>`).join('')}
    </dependencies></project>`,
  );
  try {
    const copy = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';
    await run('mvn', ['-B', '-q', copy, '-DincludeScope=runtime', '-DoutputDirectory=jars'], { cwd: draft });
    if (!isFetched()) renameSync(join(draft, 'jars'), JARS);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** With `joins`, it is a further broker, whose controller is the one at that address. */
async function format(folder, { listeners = ['PLAINTEXT'], properties, scram, cluster, joins }) {
  const names = [...listeners, 'CONTROLLER'];
  const ports = await freePorts(names.length);
  const addresses = Object.fromEntries(names.map((name, index) => [name, `127.0.0.1:${ports[index]}`]));
  const list = (some) => some.map((name) => `${name}://${addresses[name]}`).join(',');
  const settings = {
    'process.roles': joins ? 'broker' : 'broker,controller',
    'node.id': 1,
    'controller.quorum.voters': `1@${joins ?? addresses.CONTROLLER}`,
    'controller.listener.names': 'CONTROLLER',
    listeners: list(joins ? listeners : names),
    'advertised.listeners': list(listeners),
    'listener.security.protocol.map': ['CONTROLLER:PLAINTEXT', ...listeners.map((name) => `${name}:${name}`)].join(),
    'log.dirs': join(folder, 'data'),
    'auto.create.topics.enable': false,
    'offsets.topic.num.partitions': 1,
    'offsets.topic.replication.factor': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'share.coordinator.state.topic.replication.factor': 1,
    'group.initial.rebalance.delay.ms': 0,
    'log.cleaner.dedupe.buffer.size': 8 << 20,
    ...properties,
  };
  const file = join(folder, 'server.properties');
  writeFileSync(
    file,
    Object.entries(settings).reduce((text, [name, value]) => `${text}${name}=${value}\n`, ''),
  );
  const users = scram ? ['--add-scram', scram] : [];
  const id = cluster ?? randomBytes(16).toString('base64url');
  await run('java', [...JAVA, 'kafka.tools.StorageTool', 'format', `--cluster-id=${id}`, '--config', file, ...users]);
  writeFileSync(join(folder, 'addresses.json'), JSON.stringify(addresses));
}

/** The broker's process, if it runs. An id that has passed to another program does not count. */
async function processOf(folder) {
  const file = join(folder, 'pid');
  if (!existsSync(file)) return undefined;
  const pid = readFileSync(file, 'utf8');
  const { stdout } = await run('ps', ['-ww', '-o', 'args=', '-p', pid]).catch(() => ({ stdout: '' }));
  return stdout.includes(join(folder, 'server.properties')) ? Number(pid) : undefined;
}

/** Gives the address of each listener. A listener is named by its protocol. */
export async function start(folder, options = {}) {
  await fetchJars();
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, 'addresses.json'))) await format(folder, options);
  const addresses = JSON.parse(readFileSync(join(folder, 'addresses.json'), 'utf8'));
  if (await processOf(folder)) return addresses;

  const log = join(folder, 'broker.log');
  const output = openSync(log, 'w');
  const args = [...JAVA, 'kafka.Kafka', join(folder, 'server.properties')];
  const broker = spawn('java', args, { detached: true, stdio: ['ignore', output, output] });
  closeSync(output);
  broker.unref();
  writeFileSync(join(folder, 'pid'), String(broker.pid));
  for (const end = Date.now() + START_MS; Date.now() < end && broker.exitCode === null; await sleep(200)) {
    if (readFileSync(log, 'utf8').includes('Kafka Server started')) return addresses;
  }
  broker.kill('SIGKILL');
  throw new Error(`Kafka did not start:\n${readFileSync(log, 'utf8').slice(-3000)}`);
}

export async function stop(folder, signal = 'SIGTERM') {
  const pid = await processOf(folder);
  if (!pid) return;
  process.kill(pid, signal);
  for (const end = Date.now() + 30_000; await processOf(folder); await sleep(100)) {
    if (Date.now() > end) process.kill(pid, 'SIGKILL');
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [command, folder] = process.argv.slice(2);
  if (command === 'fetch') await fetchJars();
  else if (command === 'start' && folder) console.log((await start(resolve(folder))).PLAINTEXT);
  else if (command === 'stop' && folder) await stop(resolve(folder));
  else {
    console.error('Usage: node infra/kafka.mjs fetch | start FOLDER | stop FOLDER');
    process.exitCode = 2;
  }
}
