import { useEffect, useRef, useState } from 'preact/hooks';
import { get, pathOf } from './http.ts';
import { useQuery } from './query.ts';

export const MOST_ROWS = 200;

export interface Row<Item> {
  /** As it was last listed. */
  item: Item;
  /** It is no longer in the list, and only keeps its place. */
  gone: boolean;
}

interface Steady<Item> {
  rows: Row<Item>[];
  /** Drops the rows that are gone, and takes the list's own order. */
  clear(): void;
}

/** Rows keep their places. One that has left the list stays, and a new one goes to the end. */
function merged<Item extends { id: string }>(rows: Row<Item>[], items: Item[]): Row<Item>[] {
  const fresh = new Map(items.map((item) => [item.id, item]));
  const kept = rows.map(({ item }) => ({ item: fresh.get(item.id) ?? item, gone: !fresh.delete(item.id) }));
  return [...kept, ...[...fresh.values()].map((item) => ({ item, gone: false }))].slice(0, MOST_ROWS);
}

/**
 * For a list with buttons that act: nothing moves while a person looks, so a click never lands on another row. It
 * closes up when they ask, when `key` changes, and while the tab is hidden.
 */
export function useSteady<Item extends { id: string }>(items: Item[] | undefined, key = ''): Steady<Item> {
  const held = useRef({ key, rows: [] as Row<Item>[] });
  const [, redraw] = useState({});
  const clear = (): void => {
    held.current.rows = [];
    redraw({});
  };
  useEffect(() => {
    const onChange = (): void => (document.hidden ? clear() : undefined);
    document.addEventListener('visibilitychange', onChange);
    return () => document.removeEventListener('visibilitychange', onChange);
  }, []);

  const before = held.current.key === key && !(document.hidden && items) ? held.current.rows : [];
  const rows = items ? merged(before, items) : before;
  held.current = { key, rows };
  return { rows, clear };
}

/**
 * A row's item as it is now, and a way to put an action's answer in its place. A row leaves its list when it ends, and
 * also when others push it off the page. So it is then asked for by itself, for as long as `isFollowed` holds.
 */
export function useLatest<Item extends { id: string }>(
  list: 'calls' | 'cards',
  { item, gone }: Row<Item>,
  isFollowed: (item: Item) => boolean,
): [Item, (item: Item) => void] {
  const [own, setOwn] = useState<Item>();
  const latest = own ?? item;
  useQuery((gone || own) && isFollowed(latest) ? item.id : undefined, () =>
    get<Item>(pathOf(list, item.id)).then(setOwn),
  );
  return [latest, setOwn];
}

const ARM_MS = 600;

/** False for a moment after a button appears or moves, so that a click which was meant for something else is lost. */
export function useArmed(place: number): boolean {
  const [armedAt, arm] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => arm(place), ARM_MS);
    return () => clearTimeout(timer);
  }, [place]);
  return armedAt === place;
}
