import {
  createHmac,
  createPrivateKey,
  createSecretKey,
  generateKeyPairSync,
  type KeyObject,
  randomBytes,
} from 'node:crypto';
import {
  closeSync,
  fchownSync,
  fsyncSync,
  linkSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { type KeyLookup, lookupIn, type PublicKey, publicKeyOf, type Signer } from '@permit/audit';
import { parse, parseJson } from '@permit/contracts';
import * as z from 'zod';
import { syncPath, writePrivately } from './disk.ts';

const Bytes32 = z.string().regex(/^[\w-]{43}$/, 'must be 32 bytes in base64url');

const KeyringFile = z.strictObject({
  v: z.literal(1),
  /** Every digest key and vault key is derived from it. */
  secret: Bytes32,
  /** Ed25519 pairs. The last one whose `from` has come signs, and all of them verify. */
  signing: z.array(z.strictObject({ x: Bytes32, d: Bytes32, from: z.iso.datetime().optional() })).min(1),
});
type KeyringFile = z.infer<typeof KeyringFile>;

type SigningKey = KeyringFile['signing'][number];

/** Each signing key has one, with which batches are sealed in the store. */
export interface SealKey {
  id: string;
  secret: KeyObject;
  voucher: string;
}

function newSigningKey(): SigningKey {
  // On Node 20, exporting a key object that was just generated can deadlock with the garbage collector.
  const { privateKey } = generateKeyPairSync('ed25519', {
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
  const { x, d } = createPrivateKey(privateKey).export({ format: 'jwk' });
  return { x: x as string, d: d as string };
}

export const newKeyringFile = (): KeyringFile => ({
  v: 1,
  secret: randomBytes(32).toString('base64url'),
  signing: [newSigningKey()],
});

const signerOf = ({ x, d }: SigningKey): Signer => {
  const privateKey = createPrivateKey({ key: { kty: 'OKP', crv: 'Ed25519', x, d }, format: 'jwk' });
  return { id: publicKeyOf(privateKey).kid, privateKey };
};

/** The secrets that all nodes of one deployment share. The store never sees them. */
export class Keyring {
  /** The file that it was read from, if any. Keys that are added there are picked up. */
  path?: string;
  #file: KeyringFile;
  #sealKeys: SealKey[] = [];
  /** Made on first use, since deciding a call needs no Ed25519. */
  #ed25519?: { signers: Signer[]; publicKeys: PublicKey[]; lookup: KeyLookup };
  #stamp?: string;
  readonly #secret: Buffer;

  constructor(file: KeyringFile) {
    this.#file = file;
    this.#secret = Buffer.from(file.secret, 'base64url');
    this.#adopt(file);
  }

  #adopt(file: KeyringFile): void {
    this.#file = file;
    this.#ed25519 = undefined;
    this.#sealKeys = file.signing.map(({ d }) => {
      const id = this.derive(`seal id\n${d}`).toString('base64url', 0, 9);
      return { id, secret: createSecretKey(this.derive(`seal\n${d}`)), voucher: this.voucherFor(id) };
    });
  }

  get #pairs(): { signers: Signer[]; publicKeys: PublicKey[]; lookup: KeyLookup } {
    if (!this.#ed25519) {
      const signers = this.#file.signing.map(signerOf);
      const publicKeys = signers.map(({ privateKey }) => publicKeyOf(privateKey));
      this.#ed25519 = { signers, publicKeys, lookup: lookupIn(publicKeys) };
    }
    return this.#ed25519;
  }

  static read(path: string): Keyring {
    return Object.assign(Keyring.parse(readFileSync(path, 'utf8'), path), { path });
  }

  /** As its file has it, secrets included. */
  get text(): string {
    return `${JSON.stringify(this.#file)}\n`;
  }

  /** The index of the newest key whose time has come. */
  get #current(): number {
    return this.#file.signing.findLastIndex(
      ({ from }, index) => index === 0 || !from || Date.parse(from) <= Date.now(),
    );
  }

  get signer(): Signer {
    return this.#pairs.signers[this.#current] as Signer;
  }

  get sealKey(): SealKey {
    return this.#sealKeys[this.#current] as SealKey;
  }

  get publicKeys(): PublicKey[] {
    return this.#pairs.publicKeys;
  }

  readonly lookup: KeyLookup = (id) => {
    if (!this.#pairs.lookup(id)) this.refresh();
    return this.#pairs.lookup(id);
  };

  findSealKey(id: unknown): SealKey | undefined {
    const find = (): SealKey | undefined => this.#sealKeys.find((key) => key.id === id);
    if (!find()) this.refresh();
    return find();
  }

  /** Whether this is `other`, or what rotations have made of it. */
  continues(other: Keyring): boolean {
    return other.#sealKeys.every(({ id }) => this.#sealKeys.some((key) => key.id === id));
  }

  /** Takes in keys that were added to its file. A file that is anything else changes nothing. */
  refresh(): void {
    if (this.path === undefined) return;
    try {
      const { ino, size, mtimeMs } = statSync(this.path);
      const stamp = `${ino} ${size} ${mtimeMs}`;
      if (stamp === this.#stamp) return;
      const next = Keyring.read(this.path);
      this.#stamp = stamp;
      if (next.continues(this)) this.#adopt(next.#file);
    } catch {
      // It is being replaced. The keys in memory are still good.
    }
  }

  /** Shows that a key belongs to this deployment, to a node that does not have it yet. */
  voucherFor(id: string): string {
    return this.derive(`voucher\n${id}`).toString('base64url', 0, 12);
  }

  /** Adds a signing key to its file, and gives the key's id. With `from`, it signs only from that time. */
  rotate(from?: string): string {
    if (this.path === undefined) {
      throw new Error(
        'PERMIT_KEYRING holds the keyring itself. Save it as a file, and set PERMIT_KEYRING to its path.',
      );
    }
    const path = realpathSync(this.path);
    const draft = `${path}.rotating`;
    // The draft is also a lock: of two rotations at once, one would lose a key that has already signed.
    let descriptor: number;
    try {
      descriptor = openSync(draft, 'wx', 0o600);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      throw new Error(`Another rotation is under way. If it was killed, delete ${draft} and try again.`);
    }
    try {
      const file = Keyring.read(path).#file;
      const key = { ...newSigningKey(), from };
      const { uid, gid } = statSync(path);
      // A node must still be able to read what root has rotated.
      if (process.getuid?.() === 0) fchownSync(descriptor, uid, gid);
      writeFileSync(descriptor, new Keyring({ ...file, signing: [...file.signing, key] }).text);
      fsyncSync(descriptor);
      renameSync(draft, path);
      syncPath(dirname(path));
      this.refresh();
      return signerOf(key).id;
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    } finally {
      closeSync(descriptor);
    }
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

/** Of several processes that race to create the file, one wins, and nobody sees half of it. */
export function createKeyringFile(path: string): void {
  const draft = `${path}.${randomBytes(6).toString('hex')}`;
  try {
    writePrivately(draft, `${JSON.stringify(newKeyringFile())}\n`);
    linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  syncPath(dirname(path));
}
