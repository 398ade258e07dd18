import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hmacUnder } from './hmac.ts';

test("any run of texts, short or long, has the digests that Node's HMAC gives", () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 700, size: 'max' }),
    fc.nat(1100).map((length) => '€'.repeat(length)),
    fc.constant('half of \ud800 a pair'),
  );
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 64, size: 'max' }), fc.array(text), (key, texts) => {
      expect(texts.map(hmacUnder(key))).toEqual(
        texts.map((one) => createHmac('sha256', key).update(one).digest('hex')),
      );
    }),
    { seed: 20270302, numRuns: 200 },
  );
});
