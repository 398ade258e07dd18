// Each function reads one kind of target the way that the ledger judges it, or throws what is wrong with it.
// No message quotes the value. Fields are in the log's order, which lets a rebuild compare rows by their bytes.

import { domainToASCII } from 'node:url';
import { type Fact, Id, invalid, LIMITS } from '@permit/contracts';
import { normalizePath, readsAsUrl } from '@permit/core';
import type { Concealer } from '../secrets.ts';

export function asText(value: unknown): string {
  if (typeof value !== 'string') throw invalid('must be text');
  return value;
}

export function absolutePath(path: string, cwd?: string): string {
  if (path.startsWith('~')) throw invalid('must not start with "~": give the absolute path');
  if (/^[A-Za-z]:[\\/]|^\\\\/.test(path)) throw invalid('must be a POSIX path, not a Windows one');
  if (readsAsUrl(path)) throw invalid('must be a path, not a URL');
  if (!path.startsWith('/') && !cwd?.startsWith('/'))
    throw invalid('must be an absolute path, since the call has no absolute cwd');
  const whole = path.startsWith('/') ? path : `${cwd}/${path}`;
  if (whole.includes('\0')) throw invalid('must not hold a NUL character');
  if (whole.length > LIMITS.path_length) throw invalid(`may be ${LIMITS.path_length} characters long at most`);
  return normalizePath(whole);
}

const HAS_SCHEME = /^(https?:|(?![^/:]+:\d+([/?#]|$))[a-z][a-z\d+.-]*:)/i;

export function parseUrl(text: string): URL {
  // The URL standard ignores these characters, so they must not hide a scheme.
  const bare = text.replace(/[\t\n\r]/g, '').replace(/^[\0- ]+/, '');
  // The standard reads the host before the backslash, and many other parsers the one after the "@".
  if (/^([a-z]+:)?[/\\]*[^/?#\\]*\\[^/?#]*@/i.test(bare.slice(0, 2000)))
    throw invalid('has a host that parsers read differently');
  const url = /^[/\\](?![/\\])/.test(bare) ? null : URL.parse(HAS_SCHEME.test(bare) ? bare : `https://${bare}`);
  // In `user:password@host`, the user would pass for the scheme.
  if (!url || url.host.length > 260 || (/^[^/]*@/.test(url.pathname) && url.protocol !== 'mailto:'))
    throw invalid('is not a URL');
  return url;
}

/** Scheme, host and port: all that the log keeps of a URL. */
export const originOf = ({ protocol, host }: URL): string => (host ? `${protocol}//${host}` : protocol).slice(-300);

export function urlFact(text: string, { secrets }: Concealer): Fact {
  const url = parseUrl(text);
  return { kind: 'url', rest: secrets.digest('url', url.href), value: originOf(url) };
}

/** No quoting, no routing by `%` or `!`, and nothing that could start a second address. */
const LOCAL_PART = /^[^\s\p{C}"(),:;<>@[\\\]%!]{1,64}$/u;

export function emailDomain(text: string): string {
  const domain = /^[^\s/\\?#:@%]+$/.test(text) ? domainToASCII(text) : '';
  if (!/^[a-z\d_-]+(\.[a-z\d_-]+)*$/.test(domain) || domain.length > 253) throw invalid('must be one email address');
  return domain;
}

/** The address in lower case. `Ann Lee <ann@example.com>` is taken as its address. */
export function parseEmail(text: string): { address: string; domain: string } {
  const trimmed = text.length > 500 ? '' : text.trim().replace(/^mailto:/i, '');
  const bare = /^(?:"[^"<>@\\\p{C}]*" *|[^"<>@,;:\\\p{C}]*)<([^<>]*)>$/u.exec(trimmed)?.[1] ?? trimmed;
  const [local = '', host = '', extra] = bare.split('@');
  // A letter such as the Kelvin sign would turn into another when lowered.
  if (extra !== undefined || !LOCAL_PART.test(local) || local !== local.normalize('NFKC')) {
    throw invalid('must be one email address');
  }
  const domain = emailDomain(host);
  return { address: `${local.toLowerCase()}@${domain}`, domain };
}

export function emailFact(text: string, concealer: Concealer): Fact {
  const { address, domain } = parseEmail(text);
  return { kind: 'email', rest: concealer.keep('email', address), value: domain };
}

/** `7` and `"7"` are one identifier. */
export function identifier(type: string, value: unknown): string {
  if (typeof value === 'number' && !Number.isSafeInteger(value)) {
    throw invalid('must be text, or a whole number small enough to be exact');
  }
  const text = typeof value === 'number' ? String(value) : value;
  if (!Id.safeParse(text).success) throw invalid('must be an identifier of 1 to 200 visible characters');
  if (/:\/\/([^/]*@|.*\?)/.test(text as string))
    throw invalid('must be an identifier, not a URL with a query or a password');
  return `${type}:${text}`;
}
