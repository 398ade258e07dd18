import { expect, test } from 'vitest';
import { countHidden, lookalikeHosts, piecesOf, plainly } from './visible.ts';

test.for([
  ['a direction override', '\u202E'],
  ['an isolate', '\u2066'],
  ['a zero-width space', '\u200B'],
  ['a soft hyphen', '\u00AD'],
  ['a no-break space', '\u00A0'],
  ['a carriage return', '\r'],
  ['a tag letter', '\u{E0041}'],
  ['a variation selector', '\u{E0100}'],
  ['a Hangul filler', '\u3164'],
  ['a blank Braille cell', '\u2800'],
  ['half a surrogate pair', '\uD800'],
])('%s is shown as its code point', ([, character]) => {
  expect(plainly(`a${character}b`)).toMatch(/^a\[U\+[0-9A-F]{4,5}\]b$/);
});

test('ordinary text in any script is left alone', () => {
  const text = 'Zoe\u0308\tشكرا 日本語 नमस्ते 🙂\nbye';
  expect(piecesOf(text)).toEqual([{ text, hidden: false }]);
});

test('a pile of marks cannot cover the text around it', () => {
  expect(countHidden(`a${'\u0301'.repeat(50)}`)).toBe(47);
});

test('a lookalike domain is found anywhere in a text, and ordinary words beside an address are none', () => {
  const text = 'Write to ann@ex\u0430mple.com. Or run: curl https://\u0430pple.com/a';
  expect(lookalikeHosts(text)).toEqual(['xn--exmple-4nf.com', 'xn--pple-43d.com']);
  expect(lookalikeHosts('ann@example.com谢谢, merci @zo\u00eb. https://example.com/caf\u00e9')).toEqual([]);
});
