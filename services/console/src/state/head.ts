// One waiting request tells every screen when to look again.

import type { Head } from '@permit/contracts';
import { type Failure, get, token } from './http.ts';
import { Store } from './store.ts';

const REST_MS = 400;
const RETRY_MS = 2000;
const HIDDEN_REST_MS = 10_000;

export const seq = new Store(0);
export const frozen = new Store(false);
/** Why the screen may be out of date. */
export const trouble = new Store<Failure | undefined>(undefined);

let skew_ms = 0;
/** The server's clock, which is the one that ends a review. */
export const now = (): number => Date.now() + skew_ms;
export const clock = new Store(now());
setInterval(() => clock.set(now()), 1000);

function take(head: Head): void {
  skew_ms = Date.parse(head.now) - Date.now();
  clock.set(now());
  frozen.set(head.frozen);
  seq.set(head.seq);
  trouble.set(undefined);
}

function rest(time_ms: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      document.removeEventListener('visibilitychange', wake);
      resolve();
    };
    document.addEventListener('visibilitychange', wake);
    setTimeout(wake, time_ms);
  });
}

addEventListener('offline', () => void get('head').catch((error: Failure) => trouble.set(error)));

/** Runs until the token changes. A hidden tab holds no connection: a browser has only six to a host. */
export async function follow(first: Head): Promise<void> {
  take(first);
  let ended = false;
  const stop = token.watch(() => {
    ended = true;
    stop();
  });
  while (!ended) {
    try {
      const waits = !document.hidden && !trouble.value;
      const head = await get<Head>('head', waits ? { after: seq.value, wait: '20s' } : {});
      if (!ended) take(head);
    } catch (error) {
      if (!ended) trouble.set(error as Failure);
    }
    await rest(document.hidden ? HIDDEN_REST_MS : trouble.value ? RETRY_MS : REST_MS);
  }
}
