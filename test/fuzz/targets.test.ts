import { Problem } from '@permit/contracts';
import { isExcepted, scopeCovers } from '@permit/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Keyring, newKeyringFile } from '../../packages/engine/src/keyring.ts';
import {
  domainPattern,
  emailPattern,
  exceptPattern,
  pathPattern,
  resourcePattern,
} from '../../packages/policy/src/compile/patterns.ts';
import { linkFacts } from '../../packages/policy/src/facts/links.ts';
import { absolutePath, emailFact, urlFact } from '../../packages/policy/src/facts/targets.ts';
import { Concealer, Secrets } from '../../packages/policy/src/secrets.ts';
import { runs, textOf } from './seed.ts';

const concealer = new Concealer(new Secrets(new Keyring(newKeyringFile()), 'default'));

/** What `work` gives, or nothing if it refuses its input. Any other error fails the test. */
function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
}

const URL_PIECES = [
  ...['https://', 'http:', 'ftp://', 'good.test', 'bad.test', 'www.', 'a', '443', '8080', '[::1]', '%2e', '%40'],
  ...['/', '\\', '@', ':', '.', '。', '?', '#', ' ', '\t', '\n', '*', '\0', '\u200B'],
];

test('a URL is covered only if the URL standard sends it to that host, on its default port', () => {
  const scope = { domains: [domainPattern('good.test')] };
  let covered = 0;
  fc.assert(
    fc.property(textOf(URL_PIECES, 3), textOf(URL_PIECES, 4), (before, after) => {
      const text = `${before}good.test${after}`;
      const fact = unlessRefused(() => urlFact(text, concealer));
      if (!fact || !scopeCovers(scope, fact)) return;
      covered++;
      const asWritten = URL.parse(text);
      const url = asWritten?.host ? asWritten : new URL(`https://${text.replace(/^[\0- ]+/, '')}`);
      expect(url.origin).toMatch(/^https?:\/\/good\.test$/);
    }),
    runs(4000),
  );
  expect(covered).toBeGreaterThan(100);
});

test("a URL's fact holds nothing of its password, path, query or fragment", () => {
  const secretly = fc.constantFrom(
    'https://ann:canary@good.test',
    'canary:x@good.test',
    'good.test/canary',
    'good.test?canary',
    'good.test#canary',
  );
  fc.assert(
    fc.property(secretly, textOf(URL_PIECES, 5), (url, after) => {
      const facts = [urlFact, linkFacts].map((read) => unlessRefused(() => read(url + after, concealer)));
      expect(JSON.stringify(facts)).not.toContain('canary');
    }),
    runs(1500),
  );
});

const PROSE = ['see', 'Link', '3.50', ...' \n,;:!?()[]"\'*`<>', '...', '=', '看'];

test('a link is found whatever prose and punctuation stand around it', () => {
  const link = fc.constantFrom(
    'https://bad.test',
    'http://bad.test/a?b=c',
    'www.bad.test',
    'bad.test/page',
    'bad.test',
  );
  const end = fc.constantFrom(' ', '\n', '. ', ',', ')', ']', '"', '!', '?', '*', '>', '看');
  fc.assert(
    fc.property(textOf(PROSE, 5), link, end, textOf(PROSE, 3), (...parts) => {
      const found = linkFacts(parts.join(''), concealer);
      expect(found.some(({ value }) => value.includes('bad') || value === 'unreadable:')).toBe(true);
    }),
    runs(2000),
  );
});

const MAIL_PIECES = ['ann', 'ANN', 'eve', '@', '@good.test', '@bad.test', ...'<>",; \n%!().', 'mailto:'];

test('text that an email pattern covers holds one address, at that domain', () => {
  const scope = { emails: [emailPattern('*@good.test', concealer)] };
  let covered = 0;
  fc.assert(
    fc.property(textOf(MAIL_PIECES, 4), textOf(MAIL_PIECES, 2), (before, after) => {
      const text = `${before}ann@good.test${after}`;
      const fact = unlessRefused(() => emailFact(text, concealer));
      if (!fact || !scopeCovers(scope, fact)) return;
      covered++;
      expect(text.trim()).toMatch(/^[^@\n]*@good\.test>?$/);
    }),
    runs(3000),
  );
  expect(covered).toBeGreaterThan(100);
});

test('no path pattern that is accepted covers every file', () => {
  const probes = ['/zzz/yyy/xxx/www/vvv/uuu/ttt/sss/rrr', '/zzz/y'];
  fc.assert(
    fc.property(textOf(['/', '*', '**', '.', '..', 'a', ' '], 8), (text) => {
      const pattern = unlessRefused(() => pathPattern(`/${text}`));
      if (pattern)
        expect(probes.every((value) => scopeCovers({ paths: [pattern] }, { kind: 'path', value }))).toBe(false);
    }),
    runs(3000),
  );
});

test('what a pattern would cover as paths, it carves out as except, in any letter case', () => {
  fc.assert(
    fc.property(textOf(['/', '*', '**', 'a', 'ß', '.'], 6), textOf(['/', 'a', 'ß', '.', 'b'], 6), (text, name) => {
      const pattern = unlessRefused(() => pathPattern(`/w/${text}`));
      const value = absolutePath(`/w/${name}`);
      if (!pattern || !scopeCovers({ paths: [pattern] }, { kind: 'path', value })) return;
      const scope = { except: [exceptPattern(`/w/${text}`)] };
      expect(isExcepted(scope, { kind: 'path', value: value.toUpperCase() })).toBe(true);
      expect(isExcepted(scope, { kind: 'tree', value: '/' })).toBe(true);
    }),
    runs(3000),
  );
});

test('a domain or resource pattern that is accepted does not cover a stranger', () => {
  fc.assert(
    fc.property(textOf([...URL_PIECES, 'ticket', '＊', '%2a'], 5), (text) => {
      const domain = unlessRefused(() => domainPattern(text));
      if (domain)
        expect(scopeCovers({ domains: [domain] }, { kind: 'url', value: 'https://other.example' })).toBe(false);
      const resource = unlessRefused(() => resourcePattern(text));
      if (resource) expect(scopeCovers({ resources: [resource] }, { kind: 'id', value: 'other:1' })).toBe(false);
    }),
    runs(3000),
  );
});

test('the root, carved out, takes everything along', () => {
  expect(isExcepted({ except: [exceptPattern('/')] }, { kind: 'path', value: '/w/a' })).toBe(true);
});
