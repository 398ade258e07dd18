// Globs over absolute, normalized paths. Matching takes time in proportion to pattern times path, never more.

/** `**`, a plain name, or two or more literal pieces between which anything may stand. */
type Segment = string | string[];
export type Glob = Segment[];

export const segmentsOf = (path: string): string[] => (path === '/' ? [] : path.slice(1).split('/'));

export const compileGlob = (pattern: string): Glob =>
  segmentsOf(pattern).map((segment) => (segment === '**' || !segment.includes('*') ? segment : segment.split('*')));

/** One spelling for names that some file system takes as equal. */
export const foldCase = (text: string): string =>
  /^[ -~]*$/.test(text) ? text.toUpperCase() : text.normalize('NFD').toLowerCase().toUpperCase().normalize('NFC');

export function fits(pieces: Segment, name: string): boolean {
  if (typeof pieces === 'string') return name === pieces;
  const first = pieces[0] as string;
  if (!name.startsWith(first)) return false;
  let from = first.length;
  for (let index = 1; index < pieces.length - 1; index++) {
    const piece = pieces[index] as string;
    const found = name.indexOf(piece, from);
    if (found === -1) return false;
    from = found + piece.length;
  }
  const last = pieces[pieces.length - 1] as string;
  return name.length - last.length >= from && name.endsWith(last);
}

export function globMatches(glob: Glob, path: string[]): boolean {
  let at = 0;
  let star = -1;
  let starredUpTo = 0;
  for (let index = 0; index < path.length; ) {
    const segment = glob[at];
    if (segment === '**') {
      star = at++;
      starredUpTo = index;
    } else if (segment !== undefined && fits(segment, path[index] as string)) {
      at++;
      index++;
    } else if (star === -1) {
      return false;
    } else {
      at = star + 1;
      index = ++starredUpTo;
    }
  }
  while (glob[at] === '**') at++;
  return at === glob.length;
}

export const globCoversTree = (glob: Glob, path: string[]): boolean => glob.at(-1) === '**' && globMatches(glob, path);

/** Whether the glob could match this folder or anything beneath it. */
export function globReachesInto(glob: Glob, path: string[]): boolean {
  for (const [index, name] of path.entries()) {
    const segment = glob[index];
    if (segment === '**') return true;
    if (segment === undefined || !fits(segment, name)) return false;
  }
  return true;
}

/** Resolves `.` and `..` as text. Precondition: `path` is absolute. */
export function normalizePath(path: string): string {
  if (!/\/\.{0,2}(\/|$)/.test(path)) return path;
  const kept: string[] = [];
  for (const segment of path.split('/')) {
    if (segment === '..') kept.pop();
    else if (segment !== '' && segment !== '.') kept.push(segment);
  }
  return `/${kept.join('/')}`;
}
