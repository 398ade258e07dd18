import { createRequire } from 'node:module';
import { type Fact, invalid, LIMITS } from '@permit/contracts';
import type { LinkifyIt } from 'linkify-it';
import type { Concealer } from '../secrets.ts';
import { emailFact, originOf, parseUrl } from './targets.ts';

const PRIVATE_TLDS = ['example', 'test', 'invalid', 'localhost', 'local', 'internal', 'onion'];

/**
 * The finder passes over links that look odd, which a renderer or a model would still follow. So whatever has a
 * scheme or `www.` is read here, and the finder gets the rest. Matches may overlap, as in `[link](link)`.
 */
const MARKED =
  /(?:https?:(?:[/\\]+|(?=[\w-]{1,63}\.\w|\d{8}|0x))|(?:\]\(<?|(?:href|src)=["']?)\/\/+|(?<![\w.@/-])(?=www\.\w))(?=([^\s/?#<>]{1,2000}))/gi;
/** Only http and https are ever in scope, so the scheme is all that matters of these. */
const OTHER_SCHEME = /(?<=([a-z][a-z\d]{0,15})):\/\/(?=\S)|\b(javascript|vbscript|data(?=:\w{1,20}\/)):(?=\S)/gi;
/** What can stick to a name without being part of it, as in `Link:bad.example` or `see...bad.example`. */
const GLUE =
  /[:=+@\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]|\/(?=www\.)|\.\.+|(?<![\p{L}\p{N}])[.-]+|(?<!-)-+(?![\p{L}\p{N}-])/giu;
/** A browser takes these for a dot. */
const WIDE_DOT = /(?<=\w)[。．｡](?=\w)/g;
/** Where a reader takes a host in running text to end. */
const HOST = /^(\[[\da-f:.]+\]|[^'"`()[\]{}*|,;!:\\，、）」’”…]*)(:\d+)?/i;
const EMPHASIS = /(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_]|\.\w)|[*`"]/gu;

let finder: LinkifyIt | undefined;

function loadFinder(): LinkifyIt {
  const load = createRequire(import.meta.url);
  const { LinkifyIt } = load('linkify-it') as typeof import('linkify-it');
  const tlds = [...(load('tlds') as string[]), ...PRIVATE_TLDS];
  return new LinkifyIt({ fuzzyLink: true, fuzzyIP: true, fuzzyEmail: true, urlAuth: true, tlds });
}

function origin(link: string): string {
  try {
    return originOf(parseUrl(link));
  } catch {
    // It looks like a link, so it is a target that nothing covers.
    return 'unreadable:';
  }
}

/** Each host that some reader could take this for. */
function hostsIn(authority: string): string[] {
  const at = authority.lastIndexOf('@');
  const afterUser = authority.slice(at + 1);
  const host = HOST.exec(afterUser)?.[0] ?? '';
  const hosts = [host];
  // A browser reads on through punctuation, as in good.example,.bad.example.
  if (/^[^[\]\\|:]+\.\w/.test(afterUser.slice(host.length)) || authority.length === 2000) hosts.push(afterUser);
  const beforeUser = HOST.exec(authority)?.[0] ?? '';
  if (at !== -1 && /[\])\\]/.test(authority.slice(beforeUser.length, at))) hosts.push(beforeUser);
  return hosts.map((one) => one.replace(/(?<![._~。])[._~。]+$/, '')).filter(Boolean);
}

/** One target for each host that the text links to. A bare email address is not a link. */
export function linkFacts(text: string, concealer: Concealer): Fact[] {
  const origins = new Set<string>();
  const addresses: Fact[] = [];
  // Characters that cannot be seen must not split a name.
  const visible = text.replace(/\p{Cf}/gu, '');
  let count = 0;
  // A `www.` link is counted twice.
  const countOne = (): void => {
    if (++count > 2 * LIMITS.facts) throw invalid(`may hold ${LIMITS.facts} links at most`);
  };
  for (const [marker, authority = ''] of visible.matchAll(MARKED)) {
    countOne();
    for (const host of hostsIn(authority))
      origins.add(origin(`${/^http:/i.test(marker) ? 'http' : 'https'}://${host}`));
  }
  const unmarked = visible.replace(/https?:[/\\][^\s)\]>"]*/gi, ' ').replace(EMPHASIS, ' ');
  /** Takes the links that the finder sees, and gives the text between them. */
  const take = (part: string): string => {
    finder ??= loadFinder();
    let rest = '';
    let from = 0;
    for (const { schema, raw, index, lastIndex } of finder.match(part) ?? []) {
      // With a path after it, what looks like an address is a user and a host.
      const isBareAddress =
        schema === 'mailto:' && !/^mailto:/i.test(raw) && !/^\/\w/.test(part.slice(lastIndex, lastIndex + 2));
      if (!isBareAddress) countOne();
      if (/^mailto:/i.test(raw)) addresses.push(emailFact(raw.split('?', 1)[0] as string, concealer));
      else if (!isBareAddress) origins.add(origin(raw));
      rest += `${part.slice(from, index)} `;
      from = lastIndex;
    }
    return rest + part.slice(from);
  };
  const rest = take(unmarked);
  for (const [, scheme, script] of rest.matchAll(OTHER_SCHEME)) {
    countOne();
    origins.add(`${(scheme ?? script)?.toLowerCase()}:`);
  }
  // An address that the finder passed over is still no link.
  const loosened = rest
    .replace(/(?<![\w.+-])[\w.+-]+@[\w.-]+(?![\w./-])/g, ' ')
    .replace(WIDE_DOT, '.')
    .replace(GLUE, ' ');
  if (loosened !== rest) take(loosened);
  return [...[...origins].map((value): Fact => ({ kind: 'link', value })), ...addresses];
}
