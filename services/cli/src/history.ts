// Where a command finds a whole log: in an export, in the local ledger, or on a server.

import { statSync } from 'node:fs';
import { Damage, type KeyLookup, lookupIn, type PublicKey, readExport, type Stretch } from '@permit/audit';
import { connectionTo, serverOf, tenantOf } from '@permit/client';
import { apiOver, Problem, REQUEST_TIMEOUT_MS } from '@permit/contracts';
import type { Ledger } from '@permit/ledger';
import type { Invocation } from './command.ts';
import { bytesOf } from './files.ts';
import { type IfAbsent, withLedger } from './open.ts';
import { type Report, withProgress } from './progress.ts';
import { readPublicKeys } from './trust.ts';

/** A ledger that is running, here or on a server. Its readers throw `Damage`. */
interface LiveLog {
  publicKeys(): Promise<PublicKey[]>;
  /** The bytes of an export. */
  bytes(report?: Report): AsyncIterable<Uint8Array>;
  /** Checked against the ledger's own keys. */
  history(report?: Report): AsyncIterable<Stretch>;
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

function remoteLog(connection: Awaited<ReturnType<typeof connectionTo>>): LiveLog {
  const api = apiOver((request) => connection.send(request));
  const jwks = { method: 'GET', path: '/.well-known/jwks.json', timeout_ms: REQUEST_TIMEOUT_MS } as const;
  const log: LiveLog = {
    publicKeys: async () => (await connection.send<{ keys: PublicKey[] }>(jwks)).keys,
    async *bytes(report) {
      let lines = 0;
      try {
        for await (const chunk of await api.export()) {
          yield chunk;
          for (let at = chunk.indexOf(10); at !== -1; at = chunk.indexOf(10, at + 1)) lines++;
          report?.(lines);
        }
      } catch (error) {
        if (!(error instanceof Problem) || (lines === 0 && error.code !== 'ledger_damaged')) throw error;
        // A download that has begun can only break off. The verdict says whether damage was why.
        const verdict = await api.verify();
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

export async function withLiveLog<T>(
  invocation: Invocation,
  work: (log: LiveLog) => Promise<T>,
  ifAbsent?: IfAbsent,
): Promise<T> {
  const { options } = invocation;
  const url = serverOf(options);
  if (url === undefined)
    return withLedger(invocation, async (ledger) => work(await localLog(ledger, tenantOf(options))), ifAbsent);
  const connection = await connectionTo(url, options);
  try {
    return await work(remoteLog(connection));
  } finally {
    connection.close();
  }
}

interface HistorySource {
  /** An export, an archive's folder, or `-`. With one, no ledger is opened. */
  file?: string;
  /** The file that `public-key` printed. Without it a ledger is held to its own keys, and an export is `Untrusted`. */
  publicKey?: string;
}

/**
 * Runs `work` on a whole history, and shows progress under `label`. Reading it throws `Damage` or `Untrusted`, which mean
 * exit status 1, and what was read is proven once the reading has ended without either.
 */
export async function withHistory<T>(
  invocation: Invocation,
  label: string,
  { file, publicKey }: HistorySource,
  work: (history: AsyncIterable<Stretch>, keys?: KeyLookup) => Promise<T>,
): Promise<T> {
  const keys = publicKey === undefined ? undefined : await readPublicKeys(publicKey);
  return withProgress(label, async (report) => {
    if (file !== undefined && statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
      const { ArchiveFolder } = await import('@permit/maintenance');
      const tenant = invocation.options.tenant ?? (process.env.PERMIT_TENANT || undefined);
      return work(ArchiveFolder.find(file, tenant).read(keys, report), keys);
    }
    if (file !== undefined) return work(readExport(bytesOf(file, report), keys), keys);
    const read = async (log: LiveLog): Promise<T> =>
      keys
        ? work(readExport(log.bytes(report), keys), keys)
        : work(log.history(report), lookupIn(await log.publicKeys()));
    return withLiveLog(invocation, read, 'empty');
  });
}

/** A mistyped tenant or folder has no events either, and must not pass an audit. */
export const NO_EVENTS = 'This log has no events, so it proves nothing. Are --tenant and --data the right ones?';
