import { expect, test } from 'vitest';
import { Keyring, newKeyringFile } from '../../../engine/src/keyring.ts';
import { Concealer, Secrets } from '../secrets.ts';
import { linkFacts } from './links.ts';

const concealer = new Concealer(new Secrets(new Keyring(newKeyringFile()), 'default'));
const hosts = (text) => linkFacts(text, concealer).map(({ value }) => value.replace(/^https:\/\//, ''));

test.each([
  'See www.bad.test.',
  'See bad.xyz/page',
  'HTTPS://BAD.TEST',
  'see:https://bad.test',
  'xhttps://bad.test',
  '_bad.test_.',
  '**bad.test**',
  '`bad.test`',
  '<a href="//bad.test">here</a>',
  '![](https://bad.test/a.png?d=secret)',
  '[https://good.test](https://bad.test)',
  'https://good.test@bad.test',
  'https://good.test"@bad.test',
  'https://good.test,.bad.test',
  'https://good.test/?next=https://bad.test',
  'https:\\\\bad.test',
  'https://bad。test',
  'www.b\u200Bad.test',
  '请看https://bad.test，谢谢',
  '请看www.bad.test',
  '请看bad.test谢谢',
  'Link:bad.test/x',
  'https:bad.test',
  'see...bad.test/x',
  '-bad.test/x',
  'bad.test- it works',
  'here/www.bad.test',
  'bad。test',
  'good.test@bad.test/x?d=secret',
  'ssh://bad.test',
])('%j links to the other host', (text) => {
  expect(hosts(text)).toContainEqual(expect.stringMatching(/bad\.(test|xyz)$/));
});

test.each([
  'See https://good.test.',
  '(https://good.test), then go on',
  '[good.test](https://good.test/a_b/__init__.py)',
  '"https://good.test"',
  '<https://good.test/a?b=c>, or write to ann@other.test',
  '**https://good.test**!',
  'Is it good.test?',
  'Link:good.test/src/main.py, from:ann.name@other.test',
])('%j links only to its own host', (text) => {
  expect(hosts(text)).toEqual(['good.test']);
});

test('prose has no links', () => {
  expect(hosts('It costs 3.50, e.g. on Monday... Version 1.2.3 is out. Use http: or https: as you like.')).toEqual([]);
});

test('numeric hosts, other schemes and mail links are targets too', () => {
  expect(hosts('http://2130706433/ ftp://files.test mailto:eve@bad.test')).toEqual([
    'http://127.0.0.1',
    'ftp://files.test',
    'bad.test',
  ]);
});

test.each([
  ['ws://good.test/feed', 'ws:'],
  ['file:///etc/passwd', 'file:'],
  ['[here](javascript:alert(1))', 'javascript:'],
  ['![](data:image/svg+xml;base64,AAAA)', 'data:'],
  ['![](//2130706433/a.png)', '127.0.0.1'],
  ['[here](https:2130706433)', '127.0.0.1'],
])('%j is a link that no ordinary domain covers', (text, target) => {
  expect(hosts(text)).toContain(target);
});
