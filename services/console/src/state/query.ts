// What is on the screen is loaded again whenever the log grows.

import type { Page } from '@permit/contracts';
import { effect, signal, untracked } from '@preact/signals';
import {
  type Query as Cached,
  hashKey,
  InfiniteQueryObserver,
  QueryClient,
  type QueryKey,
  QueryObserver,
} from '@tanstack/query-core';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Failure, fullPage, type List, token } from './api.ts';
import { seq, trouble } from './head.ts';

const MIN_REST_MS = 1000;
/** A query rests this many times as long as it took, so an open console takes a small share of a busy node. */
const REST_FACTOR = 4;
const MAX_REST_MS = 15_000;
/** Windows renew, and rights end, before any event says so. */
const REFRESH_MS = 30_000;
const RETRY_MS = 3000;

/** When each query last began to load, and how long the log was then. */
const loads = new WeakMap<object, { seq: number; began_ms: number }>();

function untilNextLoad(query: Pick<Cached, 'state'>): number | false {
  const { fetchStatus, data, dataUpdatedAt, error } = query.state;
  const load = loads.get(query);
  if (!load || fetchStatus === 'fetching') return false;
  if (error) return data === undefined && load.seq === seq.peek() ? REFRESH_MS : RETRY_MS;
  if (load.seq === seq.peek()) return REFRESH_MS;
  const rest_ms = Math.min(MAX_REST_MS, Math.max(MIN_REST_MS, REST_FACTOR * (dataUpdatedAt - load.began_ms)));
  return Math.max(1, dataUpdatedAt + rest_ms - Date.now());
}

const client = new QueryClient({
  defaultOptions: {
    // Nothing is kept once it is off the screen, so an old answer is never shown as a new one.
    queries: {
      gcTime: 0,
      retry: false,
      networkMode: 'always',
      refetchInterval: untilNextLoad,
      refetchIntervalInBackground: true,
    },
  },
});
client.mount();

/** Why something on the screen could not be loaded again, though the server answers. */
export const stale = signal<Failure>();

const cache = client.getQueryCache();
cache.subscribe((event) => {
  if (event.type === 'updated' && event.action.type === 'fetch' && !event.action.meta?.fetchMore)
    loads.set(event.query, { seq: seq.peek(), began_ms: Date.now() });
  if (event.type !== 'updated' && event.type !== 'removed') return;
  const errors = cache.getAll().map(({ state }) => state.data !== undefined && state.error);
  stale.value = errors.find((error) => error instanceof Failure);
});

/** Loads everything again at once, as after the person's own action. An answer that is on its way is dropped. */
export const reload = (): void => void client.cancelQueries().then(() => client.invalidateQueries());

effect(() => void (trouble.value ?? untracked(reload)));
effect(() => void (token.value ?? untracked(() => client.clear())));

export interface Query<T> {
  data?: T;
  error?: Error | null;
}

interface Observer<Result> {
  options: never;
  subscribe(listener: () => void): () => void;
  setOptions(options: never): void;
  getCurrentResult(): Result;
}

/** The result of the observer that `make` gives for this key. With no key, nothing is loaded. */
function useObserved<Result>(key: QueryKey | undefined, make: (queryKey: QueryKey) => object): Partial<Result> {
  const observer = useMemo(() => key && (make(key) as Observer<Result>), [key && hashKey(key)]);
  const [, redraw] = useState({});
  useEffect(() => {
    if (!observer) return;
    const stops = [
      observer.subscribe(() => redraw({})),
      // This makes it work out again when to load next.
      seq.subscribe(() => observer.setOptions(observer.options)),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [observer]);
  return observer?.getCurrentResult() ?? {};
}

/** `key` must name all that `load` depends on. `load` is given its own last result. */
export const useQuery = <T>(
  key: QueryKey | undefined,
  load: (options: { signal: AbortSignal }, last?: T) => Promise<T>,
): Query<T> =>
  useObserved<Query<T>>(
    key,
    (queryKey) =>
      new QueryObserver<T>(client, {
        queryKey,
        queryFn: ({ signal }) => load({ signal }, client.getQueryData(queryKey)),
        notifyOnChangeProps: ['data', 'error'],
      }),
  );

export interface Pages<Item> extends Query<Item[]> {
  /** Absent at the end of the list. */
  showMore?(): void;
}

/** The start of a list, which grows by a page when asked to. */
export function usePages<Item>(key: QueryKey | undefined, size: number, list: List<Item>): Pages<Item> {
  const { data, error, hasNextPage, fetchNextPage } = useObserved<
    Query<Item[]> & { hasNextPage: boolean; fetchNextPage(): unknown }
  >(
    key,
    (queryKey) =>
      new InfiniteQueryObserver<Page<Item>, Error, Item[], QueryKey, number | undefined>(client, {
        queryKey,
        initialPageParam: undefined,
        queryFn: ({ pageParam }) => fullPage(list, size, pageParam),
        getNextPageParam: ({ next }) => next,
        select: ({ pages }) => pages.flatMap(({ items }) => items),
        notifyOnChangeProps: ['data', 'error', 'hasNextPage'],
      }),
  );
  return { data, error, showMore: hasNextPage ? () => fetchNextPage?.() : undefined };
}
