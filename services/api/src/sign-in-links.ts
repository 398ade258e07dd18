import { hash, randomBytes } from 'node:crypto';
import { Problem } from '@permit/contracts';
import type { Access } from '@permit/ledger';

export const LINK_MINUTES = 10;

/** Codes are looked up by hash, so that the time a lookup takes says nothing about them. */
const hashOf = (code: string): string => hash('sha256', code);

/** One-time links that sign in whoever started the server. A link works only at the process that made it. */
export class SignInLinks {
  readonly #codes = new Map<string, { access: Access; until_ms: number }>();
  readonly #now: () => number;

  constructor(now: () => number = Date.now) {
    this.#now = now;
  }

  /** A browser never sends a fragment, so the code reaches no proxy's log. */
  make(url: string, { sender: _, ...access }: Access): string {
    const code = randomBytes(32).toString('base64url');
    // Without a sender's name of its own, a session cannot approve a call that it sent.
    this.#codes.set(hashOf(code), { access, until_ms: this.#now() + LINK_MINUTES * 60_000 });
    return `${url}/#code=${code}`;
  }

  use(code: string): Access {
    const entry = this.#codes.get(hashOf(code));
    this.#codes.delete(hashOf(code));
    if (entry && this.#now() < entry.until_ms) return entry.access;
    throw new Problem('unauthenticated', 'This sign-in link was used already, or has expired.');
  }
}
