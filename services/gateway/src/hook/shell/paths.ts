// The ways in which an argument can name a path.

import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { isFolder, realPath } from '@permit/client';
import { gitTracks } from '../git.ts';
import { repositoryOf } from '../worktrees.ts';
import { type Arg, type Descent, isCertain, literal, type Place, TooMuch, type Touch } from './effects.ts';
import { expandGlob, hasWildcard } from './glob.ts';

const MAX_TOUCHES = 20_000;

const DEVICES = /^\/dev\/(null|zero|u?random|std(in|out|err)|fd\/\d+)$/;

/** Many programs take a URL where they take a file. */
const REMOTE = /^[a-z][a-z+]*:\/\/(?!\/)/i;

const BUILD_OUTPUT = new Set(
  `node_modules dist build out target coverage htmlcov .next .nuxt .output .svelte-kit .astro .turbo .parcel-cache .vite .cache
  .nyc_output __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .gradle test-results playwright-report
  .venv venv .eggs .hypothesis .coverage _build builddir CMakeFiles cmake-build-debug cmake-build-release`.split(/\s+/),
);
/** Safe to remove wherever they lie. */
const CACHES =
  /^(__pycache__|\.(pytest|mypy|ruff)_cache|node_modules|\.DS_Store|\*\.(py[co]|o|class|gc(da|no)|egg-info|tsbuildinfo))$/;
const BUILD_FILE = /\.(o|obj|pyc|class|log|tmp|bak|orig|tsbuildinfo|egg-info)$/;

export const pathsOf = (text: string, { cwds }: Pick<Place, 'cwds'>): string[] =>
  text.startsWith('/') ? [text] : cwds.map((cwd) => `${cwd}/${text}`);

export const exists = (text: string, place: Place): boolean => pathsOf(text, place).some((path) => existsSync(path));

const leadsThrough = (path: string, links: string[]): boolean =>
  links.length > 0 &&
  [...path.matchAll(/\/(?=.)/g)].some(({ index }) => links.includes(resolve('/', path.slice(0, index))));

/** With `descent`, a folder stands for all that lies beneath it too. */
export function touch(arg: Arg, effect: Touch['effect'], place: Place, descent?: Descent): void {
  const { effects } = place;
  if (effects.isOverdue || effects.touches.length > MAX_TOUCHES) throw new TooMuch();
  const { listing } = arg;
  if (listing) {
    // A program that descends by itself opens more than the names that it is given.
    const reach: Descent = {
      ...(descent ? { removes: descent.removes, approximate: true } : listing.descent),
      followsLinks: 'named',
    };
    for (const root of listing.roots) {
      for (const path of pathsOf(root, listing)) effects.touches.push({ path, effect, descent: reach });
    }
    if (listing.cwds.join() !== place.cwds.join()) effects.note('unclear', arg.text);
  } else if (!isCertain(arg)) {
    effects.note('unclear', arg.text);
  } else if (!DEVICES.test(arg.text) && (arg.text !== '-' || effect === 'write')) {
    // A URL may hold a token, so it must not go into the log as a path.
    if (REMOTE.test(arg.text)) effects.note('network', arg.text);
    else for (const path of pathsOf(arg.text, place)) effects.touches.push({ path, effect, descent });
    if (pathsOf(arg.text, place).some((path) => leadsThrough(path, effects.links))) effects.note('unclear', arg.text);
  }
}

/** A program that shows only names and sizes is judged at the folder which it looks into. */
export function list(arg: Arg, place: Place): void {
  if (arg.listing) return;
  const isNamedFolder = arg.kind !== 'matched' && pathsOf(arg.text, place).some(isFolder);
  touch(
    isCertain(arg) && !isNamedFolder && !DEVICES.test(arg.text) ? { ...arg, text: dirname(arg.text) } : arg,
    'read',
    place,
  );
}

/** A word that may be a path, or a test's name, or anything else. Paths go into the log, so only likely ones count. */
export function guess(arg: Arg, place: Place): void {
  if (arg.kind === 'token') return;
  if (!isCertain(arg)) {
    touch(arg, 'read', place);
    return;
  }
  const bare = arg.text.replace(/^[\w.-]+=|^-[A-Za-z](?=[/@~])/, '').replace(/^(@|file:\/\/)|::.*/gs, '');
  const text = bare.replace(/^~(?=\/|$)/, place.home);
  const [, top] = /^(\/[^/]*)/.exec(text) ?? [];
  const isLikely = top ? existsSync(top) : /^\.\w[\w./-]*$|(^|\/)\.\.(\/|$)/.test(text) || exists(text, place);
  if (text !== '' && (isLikely || REMOTE.test(text))) touch({ ...arg, text }, 'read', place);
}

export const topFolders = ({ cwds }: Place): string[] => cwds.map((cwd) => repositoryOf(realPath(cwd)) ?? cwd);

/** A revision, `REVISION:PATH` or a pathspec, as git takes them. With `isPath`, it stands after `--`. */
export function revision(arg: Arg, place: Place, isPath: boolean): void {
  if (!isCertain(arg)) {
    guess(arg, place);
    return;
  }
  if (/^:([!^]|\(exclude\))/.test(arg.text)) return;
  const [, inTree] = /^(?::\([^)]*\)|:\/|:\d:|(?:[^:{]|\{[^}]*\})*:)(.*)$/s.exec(arg.text) ?? [];
  const text = inTree ?? arg.text;
  const where = inTree === undefined || /^\.\.?\//.test(text) ? place : { ...place, cwds: topFolders(place) };
  if (hasWildcard(text)) {
    // Git's `*` also matches a leading dot.
    const patterns = [text, text.replace(/(^|\/)(?=\*[^/]*$)/, '$1.'), text.replace(/(^|\/)[?[](?:[^/\]]*\])?/, '$1.')];
    const found = where.cwds.flatMap((cwd) => patterns.flatMap((pattern) => expandGlob(pattern, cwd) ?? []));
    const files = found.filter((path) => !pathsOf(path, where).some(isFolder));
    for (const path of files) touch({ ...arg, text: path }, 'read', where);
  }
  if (isPath || inTree !== undefined) touch({ ...arg, text }, 'read', where);
  else guess(arg, place);
}

/** It has the name of build output, or lies in a folder of its repository that has, and git tracks none of it. */
function isBuildOutput(given: string): boolean {
  const path = realPath(given);
  const top = repositoryOf(path);
  const inner = path.slice((top ?? dirname(path)).length).split('/');
  const at = inner.findIndex((name) => BUILD_OUTPUT.has(name) || BUILD_FILE.test(name));
  return at !== -1 && (top === undefined || gitTracks(path) === false);
}

/** Removing a named file is a write. Removing a folder, or whatever a pattern matches, destroys work. */
export function remove(arg: Arg, place: Place, recursive: boolean): void {
  const { listing } = arg;
  if (listing?.descent.names?.every((name) => CACHES.test(name))) {
    place.effects.note('write', 'rm');
    for (const root of listing.roots) touch(literal(root), 'write', { ...place, cwds: listing.cwds });
    return;
  }
  const paths = isCertain(arg) ? pathsOf(arg.text, place) : [];
  const isOutput = paths.length > 0 && paths.every(isBuildOutput);
  const isNamedFile = (path: string): boolean =>
    arg.kind !== 'matched' && (!recursive || (existsSync(path) && !isFolder(path)));
  if (!isOutput && !(paths.length > 0 && paths.every(isNamedFile)))
    place.effects.note('destroy', `removing ${arg.text}`);
  touch(arg, 'write', place, recursive && !isOutput ? { removes: true } : undefined);
}

/** `cp`, `mv` and `ln`: each source lands in the target, or becomes it. */
export function transfer(sources: Arg[], target: Arg, place: Place, makesLinks: boolean): void {
  if (!isCertain(target) || !sources.every(isCertain)) {
    place.effects.note('unclear', target.text);
    return;
  }
  // What the line has written so far is not there yet, and goes along with its folder.
  const written = new Set(
    place.effects.touches.flatMap(({ path, effect }) => (effect === 'write' ? resolve(path) : [])),
  );
  const links: string[] = [];
  for (const { text } of sources) {
    for (const from of pathsOf(text, place)) {
      const inside = { ...target, text: `${target.text}/${basename(text)}` };
      const isFile = pathsOf(target.text, place).every((path) => existsSync(path) && !isFolder(path));
      // The line itself may make the target a folder. With `-T`, or BSD's `cp -R a/ b`, the contents land in the target.
      const start = resolve(from);
      const beneath = [...written].filter((path) => path.startsWith(`${start}/`));
      for (const one of isFile || DEVICES.test(target.text) ? [target] : [target, inside]) {
        touch(one, 'write', place, { from });
        for (const path of beneath) touch({ ...one, text: one.text + path.slice(start.length) }, 'write', place);
        if (makesLinks) links.push(...pathsOf(one.text, place).filter((path) => !isFolder(path)));
      }
    }
  }
  place.effects.links.push(...links.map((path) => resolve(path)));
}
