// The shell's file name patterns. Where shells differ, these match the most that any of them would.

import { existsSync } from 'node:fs';
import { entriesOf } from '../files.ts';

const MAX_ENTRIES = 20_000;
const MAX_WILDCARDS = 6;

export const escapeGlob = (text: string): string => text.replace(/[*?[\\]/g, '\\$&');
export const unescapeGlob = (pattern: string): string => pattern.replace(/\\(.)/gs, '$1');
export const hasWildcard = (pattern: string): boolean => /[*?]|\[.+\]/s.test(pattern.replace(/\\./gs, '_'));

/** Whether a name fits a pattern of one segment. A bracket stands for any character, and letter case is ignored. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const pieces = pattern.match(/\\.|\*+|\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]|./gs) ?? [];
  // So many could make the expression slow, and to match too much is safe.
  if (pieces.filter((piece) => piece.startsWith('*')).length > MAX_WILDCARDS / 2 + 1) return () => true;
  const source = pieces.map((piece) => {
    if (piece.startsWith('*')) return '.*';
    return piece === '?' || /^\[./s.test(piece) ? '.' : unescapeGlob(piece).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  });
  const expression = new RegExp(`^${source.join('')}$`, 'isu');
  return (name) => expression.test(name);
}

/** The paths that a pattern matches, spelled as the shell would pass them. Nothing if there is too much to look at. */
export function expandGlob(pattern: string, cwd: string): string[] | undefined {
  const segments = pattern.split('/');
  if (segments.filter(hasWildcard).length > MAX_WILDCARDS) return undefined;
  const onDisk = (path: string): string => (path.startsWith('/') ? path : `${cwd}/${path}`);
  let seen = 0;
  const list = (folder: string): ReturnType<typeof entriesOf> => {
    const entries = seen > MAX_ENTRIES ? [] : entriesOf(onDisk(folder));
    seen += entries.length;
    return entries;
  };
  // To zsh, `**` is any depth. To bash it is one name, which may be a link.
  const withSubfolders = (folder: string): string[] => [
    folder,
    ...list(folder)
      .filter((entry) => !entry.name.startsWith('.') && !entry.isFile())
      .flatMap((entry) => (entry.isDirectory() ? withSubfolders : Array.of<string>)(`${folder}${entry.name}/`)),
  ];

  let found = [''];
  for (const [index, segment] of segments.entries()) {
    const slash = index < segments.length - 1 ? '/' : '';
    if (!hasWildcard(segment)) found = found.map((folder) => folder + unescapeGlob(segment) + slash);
    else if (segment === '**' && slash) found = found.flatMap(withSubfolders);
    else {
      const fits = nameMatcher(segment);
      const hidden = /^\\?\./.test(segment);
      // Before bash 5.2, `.*` takes in the parent folder.
      const names = (folder: string): string[] => [...(hidden ? ['..'] : []), ...list(folder).map(({ name }) => name)];
      found = found.flatMap((folder) =>
        names(folder)
          .filter((name) => (hidden || !name.startsWith('.')) && fits(name))
          .map((name) => folder + name + slash),
      );
    }
  }
  return seen > MAX_ENTRIES ? undefined : found.filter((path) => existsSync(onDisk(path))).sort();
}
