import { createHmac, createPrivateKey, generateKeyPairSync, randomBytes } from 'node:crypto';
import { closeSync, fsyncSync, linkSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type KeyLookup, lookupIn, type PublicKey, publicKeyOf, type Signer } from '@permit/audit';
import { parse, parseJson } from '@permit/contracts';
import * as z from 'zod';

const Bytes32 = z.string().regex(/^[\w-]{43}$/, 'must be 32 bytes in base64url');

const KeyringFile = z.strictObject({
  v: z.literal(1),
  /** Every digest key and vault key is derived from it. */
  secret: Bytes32,
  /** Ed25519 pairs. The last one signs, and all of them verify. */
  signing: z.array(z.strictObject({ x: Bytes32, d: Bytes32 })).min(1),
});
export type KeyringFile = z.infer<typeof KeyringFile>;

export function newSigningKey(): KeyringFile['signing'][number] {
  const { x, d } = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
  return { x: x as string, d: d as string };
}

export const newKeyringFile = (): KeyringFile => ({
  v: 1,
  secret: randomBytes(32).toString('base64url'),
  signing: [newSigningKey()],
});

/** The secrets that all nodes of one deployment share. The store never sees them. */
export class Keyring {
  readonly signer: Signer;
  readonly publicKeys: PublicKey[];
  readonly lookup: KeyLookup;
  readonly #secret: Buffer;

  constructor({ secret, signing }: KeyringFile) {
    const keys = signing.map((pair) =>
      createPrivateKey({ key: { kty: 'OKP', crv: 'Ed25519', ...pair }, format: 'jwk' }),
    );
    this.publicKeys = keys.map(publicKeyOf);
    this.lookup = lookupIn(this.publicKeys);
    this.signer = { id: this.publicKeys.at(-1)?.kid as string, privateKey: keys.at(-1) as Signer['privateKey'] };
    this.#secret = Buffer.from(secret, 'base64url');
  }

  /** `source` names the text in an error, which never quotes it. */
  static parse(text: string, source: string): Keyring {
    try {
      return new Keyring(parse(KeyringFile, parseJson(text.trim())));
    } catch (error) {
      throw new Error(`${source} is not a keyring (${(error as Error).message}). Restore it from your backup.`);
    }
  }

  /** A key for one purpose, which reveals nothing of the others. */
  derive(purpose: string): Buffer {
    return createHmac('sha256', this.#secret).update(purpose).digest();
  }
}

function syncPath(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Of several processes that race to create the file, one wins, and nobody sees half of it. */
export function createKeyringFile(path: string): void {
  const draft = `${path}.${randomBytes(6).toString('hex')}`;
  try {
    writeFileSync(draft, `${JSON.stringify(newKeyringFile())}\n`, { mode: 0o600, flag: 'wx', flush: true });
    linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  syncPath(dirname(path));
}
