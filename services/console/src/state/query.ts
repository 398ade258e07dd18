import { useEffect, useState } from 'preact/hooks';
import { seq, trouble } from './head.ts';
import { Failure } from './http.ts';
import { Store } from './store.ts';

const LEAST_REST_MS = 1000;
/** A query rests this many times as long as it took, so an open console takes a small share of a busy node. */
const REST_FACTOR = 4;
const MOST_REST_MS = 15_000;
/** Windows renew, and rights end, before any event says so. */
const REFRESH_MS = 30_000;

const RETRY_MS = 3000;

/** Why something on the screen could not be loaded again, though the server answers. */
export const stale = new Store<Failure | undefined>(undefined);

const asked = new Store(0);
/** Loads everything again at once, as after the person's own action. */
export const reload = (): void => asked.set(asked.value + 1);

export interface Query<T> {
  data?: T;
  error?: Error;
}

/**
 * Loads, and loads again whenever the log grows, one request at a time. `key` must name all that `load` depends on;
 * with none, nothing is loaded. `load` is given its own last result.
 */
export function useQuery<T>(key: string | undefined, load: (last: T | undefined) => Promise<T>): Query<T> {
  const [result, setResult] = useState<Query<T> & { key?: string }>({});
  useEffect(() => {
    if (key === undefined) return;
    let data: T | undefined;
    let error: Error | undefined;
    const forgetError = (): void => (stale.value === error ? stale.set(undefined) : undefined);
    let timer: number | undefined;
    let [busy, ended, restsUntil] = [false, false, 0];
    let again: 'soon' | 'now' | undefined;

    const run = async (): Promise<void> => {
      [busy, again] = [true, undefined];
      const began = performance.now();
      const loaded: Query<T> = await load(data).then(
        (fresh) => ({ data: fresh }),
        (failure: Error) => ({ data, error: failure }),
      );
      if (ended) return;
      forgetError();
      ({ data, error } = loaded);
      if (data !== undefined && error instanceof Failure) stale.set(error);
      setResult({ key, data, error });
      const rest_ms = Math.min(MOST_REST_MS, Math.max(LEAST_REST_MS, REST_FACTOR * (performance.now() - began)));
      [busy, restsUntil] = [false, performance.now() + rest_ms];
      timer = setTimeout(run, again === 'now' ? 0 : again ? rest_ms : error && data ? RETRY_MS : REFRESH_MS);
    };
    const ask = (when: 'soon' | 'now'): void => {
      if (again !== 'now') again = when;
      if (busy) return;
      clearTimeout(timer);
      timer = setTimeout(run, again === 'now' ? 0 : restsUntil - performance.now());
    };

    const stops = [
      seq.watch(() => ask('soon')),
      asked.watch(() => ask('now')),
      trouble.watch(() => trouble.value ?? ask('now')),
    ];
    void run();
    return () => {
      ended = true;
      forgetError();
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [key]);
  return result.key === key ? result : {};
}
