import type { RequestOptions } from '@permit/contracts';
import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useQuery } from './query.ts';

export const MAX_ROWS = 200;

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
  return [...kept, ...[...fresh.values()].map((item) => ({ item, gone: false }))].slice(0, MAX_ROWS);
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

function useOnScreen(element: RefObject<Element | null>, wanted: boolean): boolean {
  const [onScreen, setOnScreen] = useState(false);
  useEffect(() => {
    if (!wanted || !element.current) return;
    const observer = new IntersectionObserver((entries) => setOnScreen(entries.at(-1)?.isIntersecting ?? false), {
      rootMargin: '100%',
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [wanted]);
  return wanted && onScreen;
}

export interface Source<Item> {
  name: string;
  read(id: string, options: RequestOptions): Promise<Item>;
  mayChange(item: Item): boolean;
}

interface Latest<Item, Drawn> {
  latest: Item;
  /** Puts an action's answer in the item's place. */
  setLatest(item: Item): void;
  /** For the row's element. */
  ref: RefObject<Drawn | null>;
}

/**
 * A row's item as it is now. A row leaves its list when it ends, and also when others push it off the page. It is then
 * asked for by itself, for as long as it may change and is on or near the screen.
 */
export function useLatest<Item extends { id: string }, Drawn extends Element = HTMLElement>(
  { name, read, mayChange }: Source<Item>,
  { item, gone }: Row<Item>,
): Latest<Item, Drawn> {
  const ref = useRef<Drawn>(null);
  const listed = useRef(item);
  listed.current = item;
  const [own, setOwn] = useState<{ item: Item; replaces: Item }>();
  const latest = own?.replaces === item ? own.item : item;
  const setLatest = (fresh: Item): void => setOwn({ item: fresh, replaces: listed.current });
  const followed = useOnScreen(ref, gone && mayChange(latest));
  useQuery(followed ? ['row', name, item.id] : undefined, (options) =>
    read(item.id, options).then((fresh) => {
      setLatest(fresh);
      return fresh;
    }),
  );
  return { latest, setLatest, ref };
}

const ARM_MS = 600;

/** False for a moment after a button appears or moves, so that a click which was meant for something else is lost. */
export function useArmed(place: string): boolean {
  const [armedAt, arm] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => arm(place), ARM_MS);
    return () => clearTimeout(timer);
  }, [place]);
  return armedAt === place;
}
