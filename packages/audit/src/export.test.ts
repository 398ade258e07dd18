import { describe, expect, test } from 'vitest';
import { keyPair } from '../../../test/support/key-pair.ts';
import { canonical, GENESIS, hashEvent, lookupIn, publicKeyOf, readExport, signCheckpoint, verify } from './index.ts';

const COUNT = 6;
const SEQS = Array.from({ length: COUNT }, (_, index) => index + 1);

function newSigner() {
  const { privateKey } = keyPair();
  return { id: publicKeyOf(privateKey).kid, privateKey };
}
const signer = newSigner();
const keys = lookupIn([publicKeyOf(signer.privateKey)]);

/** The lines of an export, whose events name the cards that `cardOf` gives. */
function exported(count = COUNT, cardOf = (seq) => `café-${seq}`, by = signer) {
  let { hash } = GENESIS;
  const lines = SEQS.slice(0, count).map((seq) => {
    const text = canonical({ v: 1, tenant: 'acme', seq, prev: hash, type: 'card.revoked', card: cardOf(seq) });
    hash = hashEvent(text);
    return text;
  });
  return [...lines, canonical(signCheckpoint({ tenant: 'acme', seq: count, hash }, by))];
}

/** In pieces so small that they split lines and characters. */
async function* pieces(bytes) {
  for (let start = 0; start < bytes.length; start += 7) yield bytes.subarray(start, start + 7);
}
const check = (lines, earlier = []) => verify(readExport(pieces(Buffer.from(`${lines.join('\n')}\n`)), keys), earlier);
const firstBad = async (lines, earlier) => {
  const { verified, first_bad } = await check(lines, earlier);
  return verified ? 'none' : first_bad;
};
const whole = exported();
const edited = (seq, from, to) => whole.with(seq - 1, whole[seq - 1].replace(from, to));

describe.each(SEQS)('event %i is named as the first bad one', (seq) => {
  test.each([
    ['its content is edited', () => edited(seq, 'café', 'cafe')],
    ['white space is put into it', () => edited(seq, ',', ', ')],
    ['its link is edited', () => edited(seq, /"prev":"./, '"prev":"x')],
    ['its number is edited', () => edited(seq, /"seq":\d/, '"seq":9')],
    ['its tenant is edited', () => edited(seq, 'acme', 'other')],
    ['it is removed', () => whole.toSpliced(seq - 1, 1)],
    ['it changes places with the next line', () => whole.with(seq - 1, whole[seq]).with(seq, whole[seq - 1])],
    ['the file is cut before it', () => whole.slice(0, seq - 1)],
    ['the file is cut within it', () => [...whole.slice(0, seq - 1), whole[seq - 1].slice(0, 40)]],
    ['the events are cut before it, and the checkpoint kept', () => [...whole.slice(0, seq - 1), whole.at(-1)]],
    ['another line takes its place', () => whole.toSpliced(seq - 1, 0, 'null')],
  ])('when %s', async (_, damage) => {
    expect(await firstBad(damage())).toBe(seq);
  });

  test('when the holder of the key has rewritten or dropped it since an earlier checkpoint', async () => {
    const earlier = [JSON.parse(exported(seq).at(-1))];
    expect(await firstBad(whole, earlier)).toBe('none');
    expect(
      await firstBad(
        exported(COUNT, (at) => (at === seq ? 'other' : `café-${at}`)),
        earlier,
      ),
    ).toBe(seq);
    expect(await firstBad(exported(seq - 1), earlier)).toBe(seq);
  });
});

test('nothing may follow the closing checkpoint', async () => {
  const five = exported(5);
  for (const line of [whole[5], five.at(-1), 'note']) expect(await firstBad([...five, line])).toBe(6);
  expect(await firstBad([...whole.slice(0, 6), five.at(-1)])).toBe(6);
  expect(await firstBad([...five, '', ' '])).toBe('none');
});

test('a whole chain under another key proves nothing, even if it takes the id of ours', async () => {
  expect(await firstBad(exported(COUNT, undefined, newSigner()))).toBe(1);
  expect(await firstBad(exported(COUNT, undefined, { ...newSigner(), id: signer.id }))).toBe(1);
});

test('without a trusted key, a whole chain is neither verified nor damaged', async () => {
  const verdict = await verify(readExport(pieces(Buffer.from(whole.join('\n')))));
  expect(verdict).toMatchObject({ verified: false, events: COUNT });
  expect(verdict.first_bad).toBeUndefined();
});

test('the reader never gives an event that was edited in place', async () => {
  const seen = [];
  const read = async () => {
    const bytes = Buffer.from(edited(4, 'café', 'cafe').join('\n'));
    for await (const { events } of readExport(pieces(bytes), keys)) seen.push(...events.map(({ seq }) => seq));
  };
  await expect(read()).rejects.toThrow(/^event 4 /);
  expect(seen).toEqual([1, 2, 3]);
});

test('an endless line is refused, not read to its end', async () => {
  async function* endless() {
    for (;;) yield Buffer.alloc(65_536, 'x');
  }
  expect(await verify(readExport(endless(), keys))).toMatchObject({ verified: false, first_bad: 1 });
});
