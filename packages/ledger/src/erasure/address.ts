import { domainToUnicode } from 'node:url';

const JSON_ESCAPE = /\\(?:u[\da-f]{4}|[bfnrt"\\])/gi;
const PERCENT_RUN = /(?:%[\da-f]{2})+/gi;

const unescapePercents = (run: string): string => Buffer.from(run.replaceAll('%', ''), 'hex').toString();
const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/**
 * Tells whether a text holds this address: in any letter case, inside JSON or a URL, with its domain in either
 * spelling. A longer address that only ends or begins like it is somebody else's. Precondition: it is in lower case.
 */
export function addressFinder(address: string): (text: string) => boolean {
  const at = address.lastIndexOf('@');
  const domain = address.slice(at + 1);
  const domains = [domain, domainToUnicode(domain) || domain].map(literal).join('|');
  // Many scripts put no space before or after an address, so only Latin letters can make it a longer one.
  const letter = '[a-z\\d]';
  const pattern = new RegExp(
    `(?<!${letter}[._-]?)${literal(address.slice(0, at))}@(?:${domains})(?![.-]?${letter})`,
    'iu',
  );
  return (text) =>
    pattern.test(text) ||
    pattern.test(text.replace(JSON_ESCAPE, ' ').replace(PERCENT_RUN, unescapePercents).normalize('NFKC'));
}
