// `permit hook HOST`. A host lets a call by on a timeout, and on any status but 2. So every failure is a 2.

import { writeSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Id, invalid, own, parse, parseJson, under } from '@permit/contracts';
import { loadHook } from '@permit/gateway';
import { visible } from '../output.ts';
import { openForHook } from './open.ts';
import { findProject } from './project.ts';

/** Well inside the timeout that `permit init` gives the host, and the host's own default. */
const DEADLINE_MS = 8000;
const BLOCK = 2;
const MAX_INPUT_BYTES = 64 * 1024 * 1024;

/** Given by start.ts. There may be sixteen kinds of run. */
declare const keepCode: (kind: number) => void;

const KINDS_OF_RUN = [
  ...['Bash', 'Bash changed', 'Bash stopped', 'Read', 'Grep', 'Grep changed', 'Edit', 'apply_patch'],
  ...['after', 'stop', 'prompt'],
];

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const OPTIONS = {
  subject: text,
  project: text,
  data: text,
  store: text,
  url: text,
  tenant: text,
  allow: flag,
  json: flag,
};

let mayBlock = true;

function note(message: string): void {
  try {
    writeSync(2, `permit: ${visible(message)}\n`);
  } catch {
    // Nobody is listening, and the status must still be ours.
  }
}

function fail(error: unknown): never {
  note(`${mayBlock ? 'blocked, because the hook failed: ' : ''}${error instanceof Error ? error.message : error}`);
  process.exit(mayBlock ? BLOCK : 0);
}

function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  return new Promise((resolve, reject) => {
    process.stdin.on('error', reject).on('end', () => resolve(Buffer.concat(chunks).toString().trim()));
    process.stdin.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_INPUT_BYTES) reject(invalid('is larger than 64 MiB', 'standard input'));
      chunks.push(chunk);
    });
  });
}

async function run(): Promise<void> {
  const [input, { HOSTS, readEvent, handle, concernsTool, UNLISTED }] = await Promise.all([readInput(), loadHook()]);
  const host = own(HOSTS, parseArgs({ options: OPTIONS, strict: false }).positionals[1] ?? '');
  const usage = invalid(`Usage: permit hook ${Object.keys(HOSTS).join('|')} --subject NAME`);
  if (!host) throw usage;
  const event = under(['standard input'], () => readEvent(host, parseJson(input)));
  if (!event) return;
  mayBlock = concernsTool(event.kind);
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (positionals.length > 2) throw usage;
  const subject = under(['--subject'], () => parse(Id, values.subject));
  const { cwd, tool_name } = event.fields;
  const project = values.project ?? findProject(process.env.CLAUDE_PROJECT_DIR, process.cwd(), cwd);

  const tools = mayBlock ? [String(tool_name), UNLISTED] : [];
  const caller = { host, subject, project, allows: values.allow };
  const setting = await openForHook(caller, { ...values, warn: note }, event.kind, tools);
  const output = await handle(setting, event);
  await setting.permit.close();
  const printed = output ? JSON.stringify(output) : '';
  if (printed) await new Promise((resolve) => process.stdout.write(`${printed}\n`, resolve));
  const changed = printed.includes('"updatedInput"') ? ' changed' : printed && ' stopped';
  keepCode(KINDS_OF_RUN.indexOf(event.kind === 'before' ? `${tool_name}${changed}` : event.kind) + 1);
}

setTimeout(() => fail(`there was no decision within ${DEADLINE_MS / 1000} s`), DEADLINE_MS);
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => fail(`it received ${signal}`));
run().then(() => process.exit(0), fail);
