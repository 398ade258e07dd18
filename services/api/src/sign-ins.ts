import { hash, randomBytes } from 'node:crypto';
import { Problem, type SignIn, timeOf } from '@permit/contracts';
import type { Access } from '@permit/ledger';

export const SESSION_PREFIX = 'session_';
export const LINK_MINUTES = 10;
const SESSION_MS = 2 * 3_600_000;

interface Entry {
  access: Access;
  until_ms: number;
}

const newSecret = (): string => randomBytes(32).toString('base64url');
/** Secrets are looked up by hash, so that the time a lookup takes says nothing about them. */
const hashOf = (secret: string): string => hash('sha256', secret);

/** One-time codes, and the sessions that they open. They live in this process alone, and end with it. */
export class SignIns {
  readonly #codes = new Map<string, Entry>();
  readonly #sessions = new Map<string, Entry>();
  readonly #now: () => number;

  constructor(now: () => number = Date.now) {
    this.#now = now;
  }

  /** A browser never sends a fragment, so the code reaches no proxy's log. */
  link(url: string, { sender: _, ...access }: Access): string {
    const code = newSecret();
    // Without a sender's name of its own, a session cannot approve a call that it sent.
    this.#codes.set(hashOf(code), { access, until_ms: this.#now() + LINK_MINUTES * 60_000 });
    // A server that listens on every address is reached on loopback.
    return `${url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, '//localhost:')}/#code=${code}`;
  }

  open(code: string): SignIn {
    const entry = this.#codes.get(hashOf(code));
    this.#codes.delete(hashOf(code));
    if (!entry || this.#now() >= entry.until_ms) {
      throw new Problem('unauthenticated', 'This sign-in link was used already, or has expired.');
    }
    const token = SESSION_PREFIX + newSecret();
    const until_ms = this.#now() + SESSION_MS;
    this.#sessions.set(hashOf(token), { access: entry.access, until_ms });
    return { token, actor: entry.access.actor, expires_at: timeOf(until_ms) };
  }

  accessFor(token: string): Access {
    const entry = this.#sessions.get(hashOf(token));
    if (entry && this.#now() < entry.until_ms) return entry.access;
    throw new Problem('unauthenticated', 'This session has ended. Sign in again.');
  }

  end(token: string): boolean {
    return this.#sessions.delete(hashOf(token));
  }
}
