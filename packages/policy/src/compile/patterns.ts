// Each function turns a pattern as a person wrote it into the form that the core matches, or says what is wrong.

import { invalid, LIMITS, Word } from '@permit/contracts';
import { normalizePath } from '@permit/core';
import { absolutePath, emailDomain, identifier, parseEmail } from '../facts/targets.ts';
import { type Concealer, isDigest } from '../secrets.ts';

const coversEverything = (example: string): Error =>
  invalid(`covers everything. Name what is needed, as in ${example}`);

/** `**.json` is any depth and then `*.json`; `log**` is `log*` and then any depth. */
function splitSegment(segment: string): string[] {
  if (segment === '**' || !segment.includes('**')) return [segment];
  const [, before, middle = '', after] = /^(\*\*)?([^*](?:.*[^*])?)(\*\*)?$/s.exec(segment) ?? [];
  if (!middle || middle.includes('**'))
    throw invalid('has "**" inside a name. Give it a segment of its own, as in /a/**/b');
  return [...(before ? ['**'] : []), `${before ? '*' : ''}${middle}${after ? '*' : ''}`, ...(after ? ['**'] : [])];
}

function glob(text: string): string {
  if (text !== text.trim()) throw invalid('starts or ends with a space');
  if (!/^[/~]|^[A-Za-z]:[\\/]/.test(text)) throw invalid('must be an absolute path, as in /workspace/logs/*.json');
  absolutePath(text);
  if (/\*.*\/\.\.(\/|$)/s.test(text)) throw invalid('must not have ".." after a wildcard');
  const pattern = normalizePath(text).split('/').flatMap(splitSegment).join('/');
  if ((pattern.match(/\*+/g)?.length ?? 0) > LIMITS.pattern_wildcards) {
    throw invalid(`may have ${LIMITS.pattern_wildcards} wildcards at most`);
  }
  if (pattern.split('/').length > LIMITS.pattern_segments + 1) {
    throw invalid(`may be ${LIMITS.pattern_segments} folders deep at most`);
  }
  return pattern;
}

export function pathPattern(text: string): string {
  const pattern = glob(text);
  if (/^[/*]+$/.test(pattern) && pattern.includes('**')) throw coversEverything('/workspace/**');
  return pattern;
}

/** What is carved out may start at any depth, and `!` spares a file. */
export const exceptPattern = (text: string): string =>
  (text.startsWith('!') ? '!' : '') + glob(text.replace(/^!/, '').replace(/^(?=\*\*\/)/, '/'));

export function domainPattern(text: string): string {
  if (/^[*.]+(:\d+)?$/.test(text)) throw coversEverything('example.com or *.example.com');
  const [, wildcard = '', host = '', port] =
    /^(\*\.)?(\[[\da-f:.]+\]|[^\s*/\\?#@:]+)(?::(\d{1,5}))?$/i.exec(text) ?? [];
  const hostname = URL.parse(`https://${host}:${port ?? ''}`)?.hostname;
  if (!hostname)
    throw invalid('must be a host with no scheme or path, such as example.com, *.example.com or example.com:8443');
  return `${wildcard}${hostname}${port === undefined ? '' : `:${Number(port)}`}`;
}

export function emailPattern(text: string, concealer: Concealer): string {
  const at = text.lastIndexOf('@');
  const [local, host] = [text.slice(0, Math.max(at, 0)), text.slice(at + 1)];
  if (host === '*') throw coversEverything('*@example.com');
  if (host.includes('*') || (local !== '*' && local.includes('*'))) throw invalid('must be one address, or *@DOMAIN');
  if (local === '*' || isDigest(local)) return `${local}@${emailDomain(host)}`;
  const { address, domain } = parseEmail(text);
  return `${concealer.keep('email', address)}@${domain}`;
}

export function resourcePattern(text: string): string {
  const [, type = '', id = ''] = /^([^:]*):(.*)$/s.exec(text) ?? [];
  if (text === '*' || type === '*') throw coversEverything('ticket:784 or ticket:*');
  if (!Word.safeParse(type).success) throw invalid('must be TYPE:ID or TYPE:*, as in ticket:784');
  // The tools of one MCP server share the start of their names.
  if (id !== '*' && id.includes('*') && !/^tool:[^*]+__\*$/.test(text))
    throw invalid('may have "*" only in place of the whole id');
  return identifier(type, id);
}
