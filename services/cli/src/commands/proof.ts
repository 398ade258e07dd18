import { createWriteStream } from 'node:fs';
import { realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Damage, verify as verifyHistory } from '@permit/audit';
import { serverOf, tenantOf } from '@permit/client';
import type { Checkpoint, Verification } from '@permit/contracts';
import { type Action, EXIT, type Invocation } from '../command.ts';
import { recoveryOf } from '../command-lines.ts';
import { NO_EVENTS, withHistory, withLiveLog } from '../history.ts';
import { withLedger, withPermit } from '../open.ts';
import { withProgress } from '../progress.ts';
import { doubtAbout, readCheckpoints } from '../trust.ts';

// These two print JSON with or without --json, because what they print is kept as a file.

export const checkpoint: Action = async (invocation) => {
  const newest = await withPermit(invocation, (permit) => permit.checkpoint(), 'refuse');
  invocation.out.result(newest, JSON.stringify(newest));
};

export const publicKey: Action = async (invocation) => {
  const found = await withLiveLog(invocation, (log) => log.publicKeys());
  const keys = found.map(({ kty, crv, x, kid }) => ({ kty, crv, x, kid }));
  invocation.out.result({ keys }, JSON.stringify({ keys }));
};

/** A file gets the whole export or stays as it was. A pipe or a device is written as it comes. */
async function save(bytes: AsyncIterable<Uint8Array>, path: string): Promise<void> {
  if (path === '-') return pipeline(bytes, process.stdout, { end: false });
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new Error(`${path}: is a folder. Name a file.`);
  if (existing && !existing.isFile()) return pipeline(bytes, createWriteStream(path));
  // A link stays a link.
  const target = existing ? await realpath(path) : path;
  const draft = `${target}.${process.pid}.part`;
  try {
    await pipeline(bytes, createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw (error as NodeJS.ErrnoException).code === 'ENOENT'
      ? new Error(`${dirname(path)}: there is no such folder`)
      : error;
  }
}

export const exportLog: Action = async (invocation) => {
  const { args, options, out } = invocation;
  const [file] = args;
  let tail = Buffer.alloc(0);
  async function* noted(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      tail = Buffer.concat([tail, chunk.subarray(-1024)]).subarray(-1024);
      yield chunk;
    }
  }
  try {
    await withProgress('Exporting', (report) =>
      withLiveLog(invocation, (log) => save(noted(log.bytes(report)), file), 'refuse'),
    );
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    out.note(`permit: The log cannot be exported, because ${error.message}. Next: ${recoveryOf(options)}`);
    return EXIT.denied;
  }
  if (file === '-') return EXIT.ok;
  const { tenant, seq, hash } = JSON.parse(tail.toString().trimEnd().split('\n').at(-1) as string) as Checkpoint;
  out.result({ file, tenant, seq, hash }, `Exported tenant ${tenant}, up to event ${seq}, to ${file}.`);
  return EXIT.ok;
};

const unproven = (message: string): Verification => ({ verified: false, events: 0, recoveries: [], message });

const OF_SNAPSHOT = {
  none: 'There is no snapshot that a node would use.',
  same: 'Its snapshot agrees with a fold.',
  wrong:
    'Its snapshot differed from a fold, and was removed. Some node has a wrong projection. Next, on each: permit rebuild',
};

async function checkSnapshot(invocation: Invocation): Promise<keyof typeof OF_SNAPSHOT> {
  const [maintenance, { asJob }] = await Promise.all([import('@permit/maintenance'), import('./maintain.ts')]);
  const tenant = tenantOf(invocation.options);
  return asJob('Folding', (job) =>
    withLedger(invocation, ({ parts }) => maintenance.checkSnapshot(parts, tenant, job), 'refuse'),
  );
}

export const verify: Action<{ publicKey?: string; checkpoint?: string; snapshot?: boolean }> = async (invocation) => {
  const { args, options, out } = invocation;
  const { publicKey } = options;
  const file = args.at(0);
  if (options.snapshot && (file ?? serverOf(options)) !== undefined)
    throw new Error('--snapshot checks the store. Run it on a node, with no file and no --url.');
  const earlier = options.checkpoint === undefined ? [] : await readCheckpoints(options.checkpoint);
  const verdict = await withHistory<Verification>(
    invocation,
    'Verifying',
    { file, publicKey },
    async (history, keys) => {
      const doubt = keys && doubtAbout(earlier, keys);
      if (doubt) return unproven(doubt);
      const found = await verifyHistory(history, earlier);
      return found.verified && found.seq === 0 ? unproven(NO_EVENTS) : found;
    },
  );
  if (options.snapshot && verdict.verified) {
    const snapshot = await checkSnapshot(invocation);
    const message = `${verdict.message} ${OF_SNAPSHOT[snapshot]}`;
    out.result({ ...verdict, snapshot, message }, message);
    return snapshot === 'wrong' ? EXIT.denied : EXIT.ok;
  }
  out.result(verdict, verdict.message);
  if (file === undefined && verdict.first_bad !== undefined && publicKey === undefined) {
    const where = serverOf(options) === undefined ? '' : ', on a node';
    out.say(
      'First make a backup, with "permit backup". If an older one has the genuine event, put that back, and nothing is lost.',
      `Otherwise, recover. That revokes every card that allows. Next${where}: ${recoveryOf(options, options.checkpoint)}`,
    );
  }
  return verdict.verified ? EXIT.ok : EXIT.denied;
};
