import { signal } from '@preact/signals';

export type Search = Record<string, string | undefined>;

interface Route {
  screen: string;
  search: Search;
}

const read = (): Route => ({
  screen: location.pathname.split('/').at(-1) as string,
  search: Object.fromEntries([...new URLSearchParams(location.search)].filter(([, value]) => value !== '')),
});

export const route = signal(read());
addEventListener('popstate', () => {
  route.value = read();
});

export function hrefOf(screen: string, search: Search = {}): string {
  const query = new URLSearchParams(Object.entries(search).filter((pair): pair is [string, string] => !!pair[1]));
  return `./${screen}${query.size > 0 ? `?${query}` : ''}`;
}

/** The present place, with these parts of its query changed. */
export const hrefWith = (changes: Search): string => hrefOf(route.value.screen, { ...route.value.search, ...changes });

export function go(href: string, { replace = false } = {}): void {
  if (replace) history.replaceState(null, '', href);
  else if (new URL(href, location.href).href !== location.href) history.pushState(null, '', href);
  route.value = read();
}

/** These parts of the URL's query, as a list's filter. The server checks them. */
export const filterOf = (names: string[]): Record<string, never> =>
  Object.fromEntries(names.map((name) => [name, route.value.search[name] as never]));
