import { Readable } from 'node:stream';
import { Damage } from '@permit/audit';
import { Problem, Verification } from '@permit/contracts';
import { exportLog, verifyLog } from '@permit/ledger';
import * as z from 'zod';
import type { Route } from './route.ts';

/** Waits for the first piece, so that a refusal still gets its status. A later failure breaks the connection. */
async function download(tenant: string, pieces: AsyncGenerator<string>): Promise<Readable> {
  const first = await pieces.next().catch((error: unknown) => {
    if (!(error instanceof Damage)) throw error;
    const next = `Run: permit recover --tenant ${tenant}`;
    throw new Problem('ledger_damaged', `The log cannot be exported, because ${error.message}. ${next}`);
  });
  const stream = Readable.from(pieces, { objectMode: false });
  stream.unshift(first.value);
  return stream;
}

export const INTEGRITY_ROUTES: Route[] = [
  {
    method: 'GET',
    path: '/v1/export',
    name: 'export',
    summary: "Download the log: each event's stored bytes on a line, then a signed checkpoint",
    keys: ['auditor'],
    answer: z.string(),
    download: { type: 'application/x-ndjson', name: 'permit-export.jsonl' },
    handle: (session, { signal }) => download(session.credential.tenant, exportLog(session, { signal: signal() })),
  },
  {
    method: 'GET',
    path: '/v1/verify',
    name: 'verify',
    summary: 'Check the whole log against its signatures. A verdict is a 200, whichever way it went',
    keys: ['auditor'],
    answer: Verification,
    handle: (session, { signal }) => verifyLog(session, { signal: signal() }),
  },
];
