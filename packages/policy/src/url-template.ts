import { invalid, own } from '@permit/contracts';

const PLACEHOLDER = /\{([^{}]*)\}/g;

export const placeholdersOf = (template: string): string[] =>
  [...template.matchAll(PLACEHOLDER)].map(([, name]) => name as string);

/** Refuses a URL that a value could send elsewhere, or that would put a secret into the log. */
export function assertTemplate(template: string, isKnown: (name: string) => boolean): void {
  const [, origin = '', path = '', query] = /^(https?:\/\/[^/?#\\]+)([^?#\\]*)(?:\?([^#]*))?$/.exec(template) ?? [];
  if (/[{}]/.test(origin)) throw invalid('may have placeholders only after the host');
  if (!URL.canParse(origin) || /[\s{}]/.test((path + (query ?? '')).replace(PLACEHOLDER, ''))) {
    throw invalid('must be an http or https URL');
  }
  if (origin.includes('@'))
    throw invalid('must not hold a user name or a password: the log keeps the catalog for good');
  if (query?.split('&').some((pair) => !/^[\w.-]+=\{[^{}]+\}$/.test(pair))) {
    throw invalid('may have only name={placeholder} in its query: the log keeps the catalog for good');
  }
  const unknown = placeholdersOf(template).find((name) => !isKnown(name));
  if (unknown !== undefined) throw invalid(`has the placeholder {${unknown}}, which nothing fills`);
}

/** Each value stays within its own path segment. */
export const fillTemplate = (template: string, values: Record<string, unknown>): string =>
  template.replace(PLACEHOLDER, (_, name: string) => {
    const value = own(values, name);
    // A URL parser takes "." and ".." as steps, however they are escaped.
    if (!['string', 'number', 'boolean'].includes(typeof value) || /^\.{0,2}$/.test(String(value))) {
      throw invalid('must be a value that can stand in a URL', name);
    }
    return encodeURIComponent(String(value));
  });
