// `permit hook claude-code`. The host lets a call by on a timeout, and on any status but 2. So every failure is a 2.

import { writeSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Id, invalid, parse, parseJson, under } from '@permit/contracts';
import { loadHook } from '@permit/gateway';
import { config } from 'zod';
import { visible } from '../output.ts';
import { openForHook } from './open.ts';

/** Well inside the timeout that `permit init` gives the host, and the host's own default. */
const DEADLINE_MS = 8000;
const BLOCK = 2;
const MOST_INPUT_BYTES = 64 * 1024 * 1024;

/** Given by start.ts. There may be eight kinds of run. */
declare const keepCode: (kind: number) => void;

const text = { type: 'string' } as const;
const OPTIONS = { subject: text, data: text, store: text, url: text, tenant: text, json: { type: 'boolean' } } as const;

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
      if (bytes > MOST_INPUT_BYTES) reject(invalid('is larger than 64 MiB', 'standard input'));
      chunks.push(chunk);
    });
  });
}

async function run(): Promise<void> {
  const [input, { readEvent, handlerOf, STOP_EVENTS, UNLISTED }] = await Promise.all([readInput(), loadHook()]);
  const event = under(['standard input'], () => readEvent(parseJson(input)));
  const handle = handlerOf(event);
  if (!handle) return;
  mayBlock = !STOP_EVENTS.includes(event.name);
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (positionals.length > 2) throw invalid('Usage: permit hook claude-code --subject NAME');
  const subject = under(['--subject'], () => parse(Id, values.subject));

  const setting = await openForHook(
    subject,
    { ...values, warn: note },
    mayBlock ? [String(event.fields.tool_name), UNLISTED] : undefined,
  );
  const output = await handle(setting, event);
  await setting.permit.close();
  if (output) await new Promise((resolve) => process.stdout.write(`${JSON.stringify(output)}\n`, resolve));
  const tool = ['Bash', 'Read', 'Grep'].indexOf(String(event.fields.tool_name)) + 1;
  keepCode(event.name === 'PreToolUse' ? tool : mayBlock ? 4 : 5);
}

// Compiling a schema pays only when it is used many times.
config({ jitless: true });
setTimeout(() => fail(`there was no decision within ${DEADLINE_MS / 1000} s`), DEADLINE_MS);
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => fail(`it received ${signal}`));
run().then(() => process.exit(0), fail);
