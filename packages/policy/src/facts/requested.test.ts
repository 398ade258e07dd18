import { expect, test } from 'vitest';
import { Concealer, Secrets } from '../secrets.ts';
import { withRequested } from './requested.ts';
import { emailFact, urlFact } from './targets.ts';

const secrets = new Secrets({ derive: () => Buffer.alloc(32) }, 'default');

function factOf(target) {
  if (target.startsWith('http')) return urlFact(target, new Concealer(secrets));
  if (target.startsWith('/')) return { kind: 'path', value: target };
  return target.includes(':') ? { kind: 'id', value: target } : emailFact(target, new Concealer(secrets));
}

test.each([
  [
    'Send it to Ann@Example.com.',
    ['ann@example.com'],
    ['nn@example.com', 'ann@example.co', 'https://example.com', 'user:Ann'],
  ],
  [
    "Ask 'ann@a.test', <bob@a.test>; (cy@a.test) or mailto:di@a.test",
    ['ann@a.test', 'bob@a.test', 'cy@a.test', 'di@a.test'],
    [],
  ],
  [
    "o'neil@a.test, éva@a.test and x.ann@a.test.evil.test",
    ["o'neil@a.test", 'éva@a.test'],
    ['neil@a.test', 'va@a.test', 'ann@a.test'],
  ],
  [
    '请把报告发给ann@example.com谢谢，再看www.news.test的文章',
    ['ann@example.com', 'https://www.news.test/a'],
    ['https://news.test'],
  ],
  ['ann@example.com에게 보내 주세요', ['ann@example.com'], []],
  [
    'Read **www.news.test/a?b=evil.test**, then https://b.test:8443.',
    ['http://www.news.test', 'https://b.test:8443'],
    ['https://evil.test', 'https://b.test', 'https://x.www.news.test'],
  ],
  ['See https://good.test@evil.test/?to=ann@a.test', [], ['https://good.test', 'https://evil.test', 'ann@a.test']],
  [
    'أرسل إلى \u200eann@a.test\u200f، وادفع \u2066GB29\u2069؟ भेजें bob@a.test। Ask cy@a.test—today, or „di@a.test“',
    ['ann@a.test', 'account:GB29', 'bob@a.test', 'cy@a.test', 'di@a.test'],
    [],
  ],
  ['Read [https://a.test](https://b.test/x) and【c.test】', ['https://a.test', 'https://b.test', 'https://c.test'], []],
  ['Öffne bücher.test', ['https://xn--bcher-kva.test'], []],
  [
    'Summarize the top 3 of file 12, ticket #784 and the file with ID 9',
    ['file:12', 'ticket:784', 'file:9'],
    ['file:3', 'file:1', 'ticket:12', 'ticket:78'],
  ],
  ['Open file 3.5, file 4,000, profile 5 and 6 files', [], ['file:3', 'file:4', 'file:5', 'file:6']],
  [
    "Pay GB29NWBK6016, and tell Bob's team in #general.",
    ['account:GB29NWBK6016', 'user:Bob', 'channel:general'],
    ['account:GB29', 'user:bob', 'channel:gen'],
  ],
  [
    'Use ab-12 and notes.txt at Le Marais',
    ['id:ab-12', 'file:notes.txt', 'hotel:Le Marais'],
    ['id:ab', 'file:notes', 'file:txt'],
  ],
  ['Rufe Jose\u0301 an, und Ивана', ['user:José', 'user:Ивана'], ['user:Jose', 'user:Иван']],
  ['東京のホテルを予約して', ['city:東京'], ['city:京']],
  ['Tidy /srv/app/a.txt.', ['/srv/app/a.txt'], ['/srv/app', '/app/a.txt']],
])('%s', (request, named, others) => {
  const targets = [...named, ...others];
  const marked = withRequested(targets.map(factOf), request, secrets);
  expect(targets.filter((_, index) => marked[index].requested)).toEqual(named);
});

test('a path that is named keeps what a command does to it', () => {
  const fact = { arg: 'command', effect: 'write', kind: 'path', value: '/srv/a' };
  expect(withRequested([fact], 'Tidy /srv/a', secrets)).toEqual([{ ...fact, requested: true }]);
});
