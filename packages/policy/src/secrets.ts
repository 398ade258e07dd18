import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  type KeyObject,
  randomBytes,
} from 'node:crypto';
import { DIGEST_PREFIX } from '@permit/contracts';

/** Digests of different things never compare equal. These names are part of the log's format. */
export type DigestKind =
  'action' | 'attempt' | 'document' | 'email' | 'url' | 'value' | 'word' | 'note' | 'receipt' | 'request' | 'erasure';

export type VaultText = [id: string, text: string];

const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const CIPHER_VERSION = 1;

/** One tenant's keyed digests and vault cipher. */
export class Secrets {
  readonly #digestKey: KeyObject;
  readonly #vaultKey: KeyObject;

  constructor(keyring: { derive(purpose: string): Buffer }, tenant: string) {
    this.#digestKey = createSecretKey(keyring.derive(`digest\n${tenant}`));
    this.#vaultKey = createSecretKey(keyring.derive(`vault\n${tenant}`));
  }

  /** 128 bits of HMAC-SHA-256, in hexadecimal. */
  mac(kind: DigestKind, text: string): string {
    return createHmac('sha256', this.#digestKey).update(`${kind}\n${text}`).digest('hex').slice(0, 32);
  }

  /** What stands in the log in place of `text`. */
  digest(kind: DigestKind, text: string): string {
    return DIGEST_PREFIX + this.mac(kind, text);
  }

  /** The id is authenticated, so that the store cannot pass one entry off as another. */
  encrypt(id: string, text: string): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.#vaultKey, nonce).setAAD(Buffer.from(id));
    const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
    return Buffer.concat([Buffer.of(CIPHER_VERSION), nonce, cipher.getAuthTag(), body]);
  }

  /** Nothing if the entry was altered. */
  decrypt(id: string, data: Uint8Array): string | undefined {
    const bodyStart = 1 + NONCE_BYTES + TAG_BYTES;
    if (data[0] !== CIPHER_VERSION || data.length < bodyStart) return undefined;
    const decipher = createDecipheriv('aes-256-gcm', this.#vaultKey, data.subarray(1, 1 + NONCE_BYTES));
    decipher.setAAD(Buffer.from(id)).setAuthTag(data.subarray(1 + NONCE_BYTES, bodyStart));
    try {
      return Buffer.concat([decipher.update(data.subarray(bodyStart)), decipher.final()]).toString();
    } catch {
      return undefined;
    }
  }
}

/** Makes digests, and gathers the clear text of those that a person may need to read. */
export class Concealer {
  readonly secrets: Secrets;
  /** Clear text by digest, bound for the vault. */
  readonly texts: VaultText[] = [];

  constructor(secrets: Secrets) {
    this.secrets = secrets;
  }

  keep(kind: DigestKind, text: string): string {
    const digest = this.secrets.digest(kind, text);
    this.texts.push([digest, text]);
    return digest;
  }
}

export const isDigest = (text: string): boolean => /^hmac:[0-9a-f]{32}$/.test(text);
