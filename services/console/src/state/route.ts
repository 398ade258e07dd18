import { Store } from './store.ts';

export type Search = Record<string, string | undefined>;

interface Route {
  screen: string;
  search: Search;
}

const read = (): Route => ({
  screen: location.pathname.split('/').at(-1) as string,
  search: Object.fromEntries([...new URLSearchParams(location.search)].filter(([, value]) => value !== '')),
});

export const route = new Store(read());
addEventListener('popstate', () => route.set(read()));

export function hrefOf(screen: string, search: Search = {}): string {
  const query = new URLSearchParams(Object.entries(search).filter((pair): pair is [string, string] => !!pair[1]));
  return `./${screen}${query.size > 0 ? `?${query}` : ''}`;
}

/** The present place, with these parts of its query changed. */
export const hrefWith = (changes: Search): string => hrefOf(route.value.screen, { ...route.value.search, ...changes });

export function go(href: string): void {
  if (new URL(href, location.href).href !== location.href) history.pushState(null, '', href);
  route.set(read());
}
