import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Keyring } from '@permit/engine';
import { LRUCache } from 'lru-cache';
import type { KeyCredential } from '../access.ts';

export const KEY_PREFIX = 'permit_';
const TAG_BYTES = 16;
const MAX_REMEMBERED = 10_000;

/**
 * A key carries its tenant and its name under a tag of the deployment's. A forged one is therefore refused without
 * opening any tenant. Whether a genuine one is still live is for the tenant's log to say.
 */
export class ApiKeys {
  readonly #tagKey: Buffer;
  readonly #genuine = new LRUCache<string, KeyCredential>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });

  constructor(keyring: Keyring) {
    this.#tagKey = keyring.derive('api keys');
  }

  /** The first half is the key's tag; the second is its fingerprint, which the log keeps. */
  #mac(claims: Buffer): Buffer {
    return createHmac('sha256', this.#tagKey).update(claims).digest();
  }

  issue(tenant: string, name: string): { key: string; fingerprint: string } {
    const claims = Buffer.from(`${randomBytes(18).toString('base64url')}\n${tenant}\n${name}`);
    const mac = this.#mac(claims);
    return {
      key: KEY_PREFIX + Buffer.concat([mac.subarray(0, TAG_BYTES), claims]).toString('base64url'),
      fingerprint: mac.subarray(TAG_BYTES).toString('hex'),
    };
  }

  read(key: string): KeyCredential | undefined {
    const remembered = this.#genuine.peek(key);
    if (remembered) return remembered;
    const bytes = Buffer.from(key.slice(KEY_PREFIX.length), 'base64url');
    if (bytes.length <= TAG_BYTES || key !== KEY_PREFIX + bytes.toString('base64url')) return undefined;
    const claims = bytes.subarray(TAG_BYTES);
    const mac = this.#mac(claims);
    if (!timingSafeEqual(mac.subarray(0, TAG_BYTES), bytes.subarray(0, TAG_BYTES))) return undefined;

    const [, tenant = '', name = ''] = claims.toString().split('\n');
    const credential = { tenant, key: name, fingerprint: mac.subarray(TAG_BYTES).toString('hex') };
    this.#genuine.set(key, credential);
    return credential;
  }
}
