import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { Problem, type SignIn, timeOf } from '@permit/contracts';
import type { Access, Ledger } from '@permit/ledger';
import { Secrets } from '@permit/policy';

export const SESSION_PREFIX = 'session_';
/** Sessions lie in the vault under this name, which no tenant can have. A backup leaves them out. */
const OWNER = '_sessions';
/** An erasure can be slow, so ended sessions are erased this many at a time. */
const SWEEP_SIZE = 500;
const TOKEN = /^session_((\d{15})\.[\w-]{43})\.([\w-]{43})$/;

const ended = (): Problem => new Problem('unauthenticated', 'This session has ended. Sign in again.');

function unavailable(cause: unknown): never {
  throw new Problem('unavailable', 'The store of sessions cannot be reached. Try again shortly.', [], { cause });
}

/**
 * The sessions of people who have signed in. Each is an encrypted entry in the store's vault, which is read with every
 * request. So any node serves any session, and a sign-out holds on all of them at once.
 */
export class Sessions {
  readonly #ledger: Ledger;
  readonly #secrets: Secrets;
  readonly #tagKey: Buffer;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#secrets = new Secrets(ledger.parts.keyring, OWNER);
    this.#tagKey = ledger.parts.keyring.derive('session tokens');
  }

  #tagOf(claims: string): string {
    return createHmac('sha256', this.#tagKey).update(claims).digest('base64url');
  }

  /** The id of a token's entry. Ids sort by their end. A forged or expired token has none, and so costs no read. */
  #idOf(token: string): string | undefined {
    const [, claims, until, tag] = TOKEN.exec(token) ?? [];
    if (!claims || !tag || !timingSafeEqual(Buffer.from(tag), Buffer.from(this.#tagOf(claims)))) return undefined;
    return this.#ledger.runtime.now() < Number(until) ? `${until}.${this.#secrets.mac('value', claims)}` : undefined;
  }

  async #write(id: string, access: Access | undefined): Promise<void> {
    const data = this.#secrets.encrypt(id, JSON.stringify({ access }));
    await this.#ledger.parts.store.vault
      .put(OWNER, [{ id, data, at_ms: this.#ledger.runtime.now() }])
      .catch(unavailable);
  }

  async #read(id: string | undefined): Promise<Access | undefined> {
    if (id === undefined) return undefined;
    const [entry] = await this.#ledger.parts.store.vault.get(OWNER, [id]).catch(unavailable);
    const text = entry && this.#secrets.decrypt(id, entry.data);
    return text ? (JSON.parse(text) as { access?: Access }).access : undefined;
  }

  async #sweep(): Promise<void> {
    const { vault } = this.#ledger.parts.store;
    const oldest = (await vault.list(OWNER, '', SWEEP_SIZE)).map(({ id }) => id);
    const last = oldest[SWEEP_SIZE - 1];
    if (last && Number.parseInt(last, 10) <= this.#ledger.runtime.now()) await vault.erase(OWNER, oldest);
  }

  async open(access: Access, life_ms: number): Promise<SignIn> {
    const until_ms = this.#ledger.runtime.now() + life_ms;
    const claims = `${String(until_ms).padStart(15, '0')}.${randomBytes(32).toString('base64url')}`;
    const token = `${SESSION_PREFIX}${claims}.${this.#tagOf(claims)}`;
    await this.#sweep().catch(({ message }: Error) => this.#ledger.parts.warn(`Ended sessions remain: ${message}`));
    await this.#write(this.#idOf(token) as string, access);
    return { token, actor: access.actor, expires_at: timeOf(until_ms) };
  }

  async accessFor(token: string): Promise<Access> {
    const access = await this.#read(this.#idOf(token));
    if (!access) throw ended();
    return access;
  }

  /** False if there was no such session. */
  async end(token: string): Promise<boolean> {
    const id = this.#idOf(token);
    if (!id || !(await this.#read(id))) return false;
    await this.#write(id, undefined);
    return true;
  }
}
