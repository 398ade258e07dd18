import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { invalid, LIMITS } from '@permit/contracts';
import { normalizePath, readsAsUrl } from '@permit/core';

const MAX_LINKS = 40;

/** False if nothing is there. */
function linkTarget(path: string): string | false | undefined {
  try {
    const found = lstatSync(path, { throwIfNoEntry: false }) ?? false;
    return found && (found.isSymbolicLink() ? readlinkSync(path) : undefined);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR' || code === 'ENAMETOOLONG') return false;
    throw invalid(`cannot be resolved on this machine (${code})`);
  }
}

/** Only a name with one of these has a second spelling: the Kelvin sign, for one, is `K` when composed. */
const RESPELLABLE = /[^ -~]|[K;`]/;

/** Some tools and file systems take a missing name for one that looks the same, which may be a link. */
function asSpelledIn(folder: string, name: string): string {
  if (!RESPELLABLE.test(name)) return name;
  let names: string[];
  try {
    if (lstatSync(`${folder}/${name}`, { throwIfNoEntry: false })) return name;
    names = readdirSync(folder);
  } catch {
    return name;
  }
  return names.find((other) => other.normalize() === name.normalize()) ?? name;
}

/** Step by step, as the system would, for a path whose end does not exist yet. */
function walk(path: string): string {
  const ahead = path.split('/').reverse();
  let behind: string[] = [];
  for (let links = 0, name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    if (name === '..') behind.pop();
    if (name === '' || name === '.' || name === '..') continue;
    name = asSpelledIn(`/${behind.join('/')}`, name);
    const target = linkTarget(`/${[...behind, name].join('/')}`);
    // Beneath what is missing there is no link, unless the path climbs out again.
    if (target === false && !ahead.includes('..'))
      return normalizePath(`/${[...behind, name, ...ahead.reverse()].join('/')}`);
    if (!target) {
      behind.push(name);
      continue;
    }
    if (++links > MAX_LINKS) throw invalid('leads through a loop of links');
    if (target.startsWith('/')) behind = [];
    ahead.push(...target.split('/').reverse());
  }
  return `/${behind.join('/')}`;
}

/**
 * The file that a path leads to on this machine, through `..` and links, dangling ones too. A path that the ledger
 * would refuse as written is left as it is, so that the refusal is recorded.
 */
export function realPath(path: string, cwd?: string): string {
  const whole = path.startsWith('/') ? path : `${cwd ?? '.'}/${path}`;
  if (
    /^(~|[A-Za-z]:[\\/]|\\\\)/.test(path) ||
    readsAsUrl(path) ||
    !whole.startsWith('/') ||
    whole.includes('\0') ||
    whole.length > LIMITS.path_length
  )
    return path;
  try {
    // Asking first spares an exception, which costs more than the lookup.
    return existsSync(whole) ? realpathSync.native(whole) : walk(whole);
  } catch {
    return walk(whole);
  }
}

/** A glob whose literal beginning is resolved, so that it matches the paths that executors ask about. */
export function realPattern(pattern: string): string {
  if (!pattern.startsWith('/')) return pattern;
  const star = pattern.indexOf('*');
  const end = star === -1 ? pattern.length : pattern.lastIndexOf('/', star);
  const prefix = realPath(pattern.slice(0, end) || '/');
  if (prefix.includes('*')) throw invalid('leads to a name with "*" in it, which would be read as a wildcard');
  return prefix === '/' && star !== -1 ? pattern.slice(end) : prefix + pattern.slice(end);
}
