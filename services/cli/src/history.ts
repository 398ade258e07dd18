// Where a command finds a whole log: in an export, in the local ledger, or on a server.

import { open } from 'node:fs/promises';
import { Damage, type KeyLookup, lookupIn, type PublicKey, readExport, type Stretch } from '@permit/audit';
import { connectionTo, serverOf, tenantOf } from '@permit/client';
import { Problem, type Verification } from '@permit/contracts';
import type { Ledger } from '@permit/ledger';
import type { Invocation } from './command.ts';
import type { Report } from './progress.ts';
import { readPublicKeys } from './trust.ts';

/** A ledger that is running, here or on a server. Its readers throw `Damage`. */
export interface LiveLog {
  publicKeys(): Promise<PublicKey[]>;
  /** The bytes of an export. */
  bytes(report?: Report): AsyncIterable<Uint8Array>;
  /** Checked against the ledger's own keys. */
  history(report?: Report): AsyncIterable<Stretch>;
}

export const NEEDS_A_NODE =
  "This works on a node's data folder, not through a server. Run it on the node, with --data.";

/** Runs `work` on the ledger in the data folder, for a command that a server cannot do. */
export async function withLedger<T>({ options, out }: Invocation, work: (ledger: Ledger) => Promise<T>): Promise<T> {
  if (serverOf(options) !== undefined) throw new Error(NEEDS_A_NODE);
  const { Ledger } = await import('@permit/ledger');
  const ledger = await Ledger.open({ ...options, warn: (message) => out.note(message) });
  try {
    return await work(ledger);
  } finally {
    await ledger.close();
  }
}

async function localLog(ledger: Ledger, tenant: string): Promise<LiveLog> {
  const { exportLog, readHistory } = await import('@permit/ledger');
  return {
    publicKeys: async () => ledger.parts.keyring.publicKeys,
    async *bytes(progress) {
      for await (const text of exportLog(ledger.local(tenant), { progress })) yield Buffer.from(text);
    },
    history: (progress) => readHistory(ledger.local(tenant), { progress }),
  };
}

const VERIFY_TIMEOUT_MS = 3_600_000;

function remoteLog(connection: Awaited<ReturnType<typeof connectionTo>>): LiveLog {
  const log: LiveLog = {
    publicKeys: async () =>
      (await connection.send<{ keys: PublicKey[] }>('GET', '/.well-known/jwks.json', undefined, 15_000)).keys,
    async *bytes(report) {
      let lines = 0;
      try {
        for await (const chunk of connection.download('/v1/export')) {
          yield chunk;
          for (let at = chunk.indexOf(10); at !== -1; at = chunk.indexOf(10, at + 1)) lines++;
          report?.(lines);
        }
      } catch (error) {
        if (!(error instanceof Problem) || (lines === 0 && error.code !== 'ledger_damaged')) throw error;
        // A download that has begun can only break off. The verdict says whether damage was why.
        const verdict = await connection.send<Verification>('GET', '/v1/verify', undefined, VERIFY_TIMEOUT_MS);
        if (verdict.first_bad === undefined) throw error;
        throw new Damage(verdict.first_bad, verdict.message.replace(/^Damaged: event \d+ |\.$/g, ''));
      }
    },
    async *history(report) {
      yield* readExport(log.bytes(report), lookupIn(await log.publicKeys()));
    },
  };
  return log;
}

export async function withLiveLog<T>(invocation: Invocation, work: (log: LiveLog) => Promise<T>): Promise<T> {
  const { options } = invocation;
  const url = serverOf(options);
  if (url === undefined)
    return withLedger(invocation, async (ledger) => work(await localLog(ledger, tenantOf(options))));
  const connection = await connectionTo(url, options);
  try {
    return await work(remoteLog(connection));
  } finally {
    connection.close();
  }
}

async function* fileBytes(path: string, report?: Report): AsyncGenerator<Uint8Array> {
  if (path === '-') return yield* process.stdin;
  const file = await open(path).catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new Error(`${path}: ${code === 'ENOENT' ? 'there is no such file' : message}`);
  });
  try {
    const stats = await file.stat();
    if (stats.isDirectory()) throw new Error(`${path}: is a folder`);
    const stream = file.createReadStream({ highWaterMark: 256 * 1024, autoClose: false });
    for await (const chunk of stream) {
      yield chunk as Buffer;
      if (stats.size > 0) report?.(stream.bytesRead, stats.size);
    }
  } finally {
    await file.close();
  }
}

export interface HistorySource {
  /** An export, or `-`. With one, no ledger is opened. */
  file?: string;
  /** The file that `public-key` printed. Without it a ledger is held to its own keys, and an export is `Untrusted`. */
  publicKey?: string;
  report?: Report;
}

/**
 * Runs `work` on a whole history. Reading it throws `Damage` or `Untrusted`, which mean exit status 1, and what was read
 * is proven once the reading has ended without either.
 */
export async function withHistory<T>(
  invocation: Invocation,
  { file, publicKey, report }: HistorySource,
  work: (history: AsyncIterable<Stretch>, keys?: KeyLookup) => Promise<T>,
): Promise<T> {
  const keys = publicKey === undefined ? undefined : await readPublicKeys(publicKey);
  if (file !== undefined) return work(readExport(fileBytes(file, report), keys), keys);
  return withLiveLog(invocation, async (log) =>
    keys
      ? work(readExport(log.bytes(report), keys), keys)
      : work(log.history(report), lookupIn(await log.publicKeys())),
  );
}
