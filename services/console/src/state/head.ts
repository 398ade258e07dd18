// One waiting request tells every screen when to look again.

import type { Head } from '@permit/contracts';
import { batch, effect, signal, untracked } from '@preact/signals';
import { QueryClient, QueryObserver } from '@tanstack/query-core';
import { api, type Failure, token } from './api.ts';

const REST_MS = 400;
const RETRY_MS = 2000;
const HIDDEN_REST_MS = 10_000;

export const seq = signal(0);
export const frozen = signal(false);
/** Why the screen may be out of date. */
export const trouble = signal<Failure>();

let skew_ms = 0;
/** The server's clock, which is the one that ends a review. */
export const now = (): number => Date.now() + skew_ms;
export const clock = signal(now());
setInterval(() => {
  clock.value = now();
}, 1000);

export function takeHead(head: Head): void {
  skew_ms = Date.parse(head.now) - Date.now();
  batch(() => {
    clock.value = now();
    frozen.value = head.frozen;
    seq.value = head.seq;
    trouble.value = undefined;
  });
}

// A client of its own, so that loading a screen again leaves the waiting request alone.
const client = new QueryClient();
client.mount();
const follower = new QueryObserver<Head, Failure>(client, {
  queryKey: ['head'],
  // A hidden tab holds no connection: a browser has only six to a host.
  queryFn: ({ signal }) =>
    api.head(document.hidden || trouble.peek() ? {} : { after: seq.peek(), wait: '20s' }, { signal }),
  refetchInterval: ({ state }) => (document.hidden ? HIDDEN_REST_MS : state.error ? RETRY_MS : REST_MS),
  refetchIntervalInBackground: true,
  notifyOnChangeProps: 'all',
  networkMode: 'always',
  retry: false,
  gcTime: 0,
});
addEventListener('offline', () => token.value && follower.refetch());

effect(() => {
  if (token.value === undefined) return;
  return untracked(() =>
    follower.subscribe(({ isFetching, data, error }) => {
      if (isFetching) return;
      if (error) trouble.value = error;
      else if (data) takeHead(data);
    }),
  );
});
