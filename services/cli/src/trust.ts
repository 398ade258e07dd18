// The files that `public-key` and `checkpoint` printed, as an auditor brings them back.

import { createPublicKey } from 'node:crypto';
import { isSigned, type KeyLookup, lookupIn, publicKeyOf } from '@permit/audit';
import type { Checkpoint } from '@permit/contracts';
import * as z from 'zod';
import { readFiles } from './files.ts';

const Jwk = z.object({ kty: z.literal('OKP'), crv: z.literal('Ed25519'), x: z.string().regex(/^[\w-]{43}$/) });
const KeySet = z.union([
  z.object({ keys: z.array(Jwk).min(1) }).transform(({ keys }) => keys),
  Jwk.transform((key) => [key]),
]);

const CheckpointFile = z.object({
  type: z.literal('checkpoint'),
  v: z.number(),
  tenant: z.string(),
  seq: z.int().nonnegative(),
  hash: z.string(),
  state: z.string().optional(),
  key: z.string(),
  signature: z.string(),
});

async function readAs<T>(path: string, schema: z.ZodType<T>, command: string): Promise<T[]> {
  return (await readFiles([path])).map(({ value, file, lineOf }) => {
    const { data } = schema.safeParse(value);
    if (data === undefined) throw new Error(`${file}:${lineOf([])}: is not what "permit ${command}" prints.`);
    return data;
  });
}

/** A key's id is worked out from the key, whatever the file says. */
export async function readPublicKeys(path: string): Promise<KeyLookup> {
  const keys = (await readAs(path, KeySet, 'public-key')).flat();
  return lookupIn(keys.map((key) => publicKeyOf(createPublicKey({ key, format: 'jwk' }))));
}

/** One checkpoint, or several that were collected in one file. */
export const readCheckpoints = (path: string): Promise<Checkpoint[]> => readAs(path, CheckpointFile, 'checkpoint');

/** Says so if one of them was not signed by a trusted key. */
export function doubtAbout(checkpoints: Checkpoint[], keys: KeyLookup): string | undefined {
  const doubted = checkpoints.find((checkpoint) => !isSigned(checkpoint, keys));
  return (
    doubted &&
    `The checkpoint for event ${doubted.seq} is not signed by a trusted key: it was altered, or is of another ledger.`
  );
}
