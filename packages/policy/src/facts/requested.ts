// Which of a call's targets the user's own request names. A target that it names needs no person, so in doubt it does not.

import { type Fact, isTarget } from '@permit/contracts';
import { domainCovers, normalizePath } from '@permit/core';
import type { Secrets } from '../secrets.ts';
import { parseEmail, parseUrl } from './targets.ts';

/** These scripts put no space between a word and an address beside it. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = String.raw`\p{L}\p{M}\p{N}\p{Cf}_`;

type Patterns = Record<'unspaced' | 'edges' | 'joinedBefore' | 'joinedAfter', RegExp> & { words: Intl.Segmenter };

/** Slow to build, and most processes never read a request. */
const build = (): Patterns => ({
  unspaced: new RegExp(`[${UNSPACED}]`, 'u'),
  edges: new RegExp(`(?<=[${UNSPACED}])(?=[\\w/])|(?<=\\w)(?=[${UNSPACED}])`, 'gu'),
  joinedBefore: new RegExp(`([${WORD}]|[${WORD}][-./@+='’]|[\\w/]/|\\d[,:])$`, 'u'),
  joinedAfter: new RegExp(`^([${WORD}]|[-./@+=][${WORD}]|[,:]\\d|://|['’](?!s\\b)\\p{L})`, 'u'),
  words: new Intl.Segmenter(undefined, { granularity: 'word' }),
});
let patterns: Patterns | undefined;

/** Spaces, and the quotes, brackets and stops of many scripts. No address has one. */
const BREAKS = String.raw`\s<>"“”„«»‹›「」『』（）【】《》〈〉，。、；：！？・،؛؟۔।॥—–¿¡`;
/** A URL up to its end or that of a Markdown link's text, or else a run of text between breaks, brackets and commas. */
const TOKEN = new RegExp(String.raw`[a-z][a-z\d+.-]{0,30}://(?:(?!\]\()[^${BREAKS}])+|[^${BREAKS}()[\]{},;]+`, 'giu');
/** Editors put these around Latin text within Arabic or Hebrew. They do not show. */
const DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]/g;

/** Without the punctuation of its sentence, and the marks of emphasis. */
const trimmed = (token: string): string =>
  token.replace(/^['‘`*]{1,8}/, '').replace(/(['’]s)?['’`*.,;:!?)\]…]{0,8}$/, '');

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function namesAddress(tokens: string[], { value, rest }: Fact, secrets: Secrets): boolean {
  return tokens.some((token) => {
    if (!token.includes('@') || token.includes('/')) return false;
    const email = attempt(() => parseEmail(token.replace(/^[a-z-]{1,10}:/i, '')));
    return email?.domain === value && secrets.digest('email', email.address) === rest;
  });
}

/** The host of an address is not named, nor is one in another URL's path. */
function namesHost(tokens: string[], { value }: Fact): boolean {
  return tokens.some((token) => {
    if (!/^https?:\/\/|^[^/@.]+\.[^/@.]/i.test(token) || /^(https?:\/\/)?[^/]*@/i.test(token)) return false;
    const url = attempt(() => parseUrl(token));
    if (!url || !/^https?:$/.test(url.protocol) || url.hostname.includes('*')) return false;
    return domainCovers(url.host, value);
  });
}

/** A number stands for many things, so it names an id only after its type, as in `file 3` or `ticket #784`. */
function followsType(before: string, type: string): boolean {
  const name = type.replace(/[-_]id$/i, '').replace(/[-_]/g, '[-_ ]');
  return new RegExp(`(?<![a-z])${name}s?([-_ ](with (the )?)?(id|no\\.?|number))?[ :#='"‘“\`]{1,4}$`, 'i').test(before);
}

function namesId(text: string, { value }: Fact): boolean {
  const { unspaced, edges, joinedBefore, joinedAfter, words } = patterns as Patterns;
  const colon = value.indexOf(':');
  const id = value
    .slice(colon + 1)
    .normalize('NFC')
    .replace(edges, ' ');
  for (let start = text.indexOf(id); start !== -1; start = text.indexOf(id, start + 1)) {
    const before = text.slice(Math.max(0, start - 100), start);
    const after = text.slice(start + id.length, start + id.length + 100);
    // Where no space parts two words, the dictionary does.
    const parts = (left: string, right: string): boolean =>
      unspaced.test(left.at(-1) ?? '') &&
      unspaced.test(right[0] ?? '') &&
      words.segment(left + right).containing(left.length)?.index === left.length;
    if (joinedBefore.test(before.slice(-4)) && !parts(before, id + after)) continue;
    if (joinedAfter.test(after) && !parts(before + id, after)) continue;
    if (!/^[\p{N}.,+-]+$/u.test(id) || followsType(before, value.slice(0, colon))) return true;
  }
  return false;
}

/** The items, with `requested` on each target that the request names whole. */
export function withRequested(items: Fact[], request: string, secrets: Secrets): Fact[] {
  patterns ??= build();
  const text = request.replace(DIRECTION_MARKS, '').normalize('NFC').replace(patterns.edges, ' ');
  let found: string[] | undefined;
  const isNamed = (fact: Fact): boolean => {
    if (fact.kind === 'id' || fact.kind === 'object') return namesId(text, fact);
    found ??= [
      ...new Set(
        text
          .match(TOKEN)
          ?.filter((token) => /[./]/.test(token))
          .map(trimmed),
      ),
    ];
    if (fact.kind === 'email') return namesAddress(found, fact, secrets);
    if (fact.kind === 'url' || fact.kind === 'link') return namesHost(found, fact);
    return fact.kind !== 'command' && found.some((token) => /^\/./.test(token) && normalizePath(token) === fact.value);
  };
  return items.map((fact) => {
    if (!isTarget(fact) || !isNamed(fact)) return fact;
    // The fields stay in the log's order.
    const { rest, value, ...first } = fact;
    return { ...first, requested: true, rest, value };
  });
}
