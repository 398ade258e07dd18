import { isRecord, own } from '@permit/contracts';

export const isAbsent = (value: unknown): boolean =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

/**
 * Visits each value under a dotted name, through objects and lists, and gives the arguments with what `visit`
 * returned in its place. A field that its object lacks is visited as `undefined`. `onGap` hears of an enclosing
 * value that is not there, or is no object.
 */
export function mapArgument(
  value: unknown,
  path: readonly string[],
  visit: (leaf: unknown) => unknown,
  onGap?: (enclosing: unknown) => void,
): unknown {
  if (Array.isArray(value) && value.length > 0) return value.map((item) => mapArgument(item, path, visit, onGap));
  const [name, ...rest] = path;
  if (name === undefined) return visit(value);
  if (!isRecord(value)) {
    onGap?.(value);
    return value;
  }
  const before = own(value, name);
  const after = mapArgument(before, rest, visit, onGap);
  return after === before ? value : { ...value, [name]: after };
}

const URL_SCHEMES = /^(https?|ftp|wss?|file|data|blob|javascript|about|tel|sms|localhost):/i;

/** What the `resource` of a described call is. */
export function resourceKind(resource: string, effectClass: string): 'path' | 'url' | 'email' | 'id' {
  if (/^mailto:/i.test(resource)) return 'email';
  // Taken for a path or an identifier, a URL would reach the log whole.
  if (effectClass === 'network' && /^\/\/|\?|^[\w-]+:(\d+[/#]|[^/]*@)/.test(resource)) return 'url';
  if (resource.startsWith('/')) return 'path';
  if (URL_SCHEMES.test(resource) || /^\s*[\w+.-]+:[/\\]{2}/.test(resource)) return 'url';
  if (/^[A-Za-z]:[\\/]/.test(resource)) return 'path';
  if (/^[A-Za-z][\w-]*:/.test(resource)) return 'id';
  if (effectClass === 'network') return 'url';
  return (effectClass === 'send' || effectClass === 'publish') && /^[^/]+@/.test(resource) ? 'email' : 'path';
}

/** Whether doing this to a folder does it to what is in the folder. */
export const changesBeneath = (effectClass: string): boolean => ['write', 'update', 'delete'].includes(effectClass);

/** A tool may open such a "relative path" as the URL that it is, and not beneath the folder where it was judged. */
export const readsAsUrl = (path: string): boolean => /^\s*(file:\/|[a-z][\w+.:\t\n\r-]*:\/\/)/i.test(path);
