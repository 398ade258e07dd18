import { LIMITS } from '@permit/contracts';
import { expect, test } from 'vitest';
import { Admission } from './admission.ts';

const key = (tenant, fingerprint = tenant) => ({ tenant, key: 'worker', fingerprint });

/** Holds the largest bodies, and then empty ones, until no more get in. */
function flood(admission, credential, urgent = false) {
  const releases = [];
  for (const bytes of [LIMITS.body_bytes, 0]) {
    expect(() => {
      for (;;) releases.push(admission.hold(credential, bytes, urgent));
    }).toThrow('Too many requests');
  }
  return releases;
}

test("a key past its rate is refused until time has passed, and takes nothing of another's", () => {
  let now = 0;
  const admission = new Admission(10, () => now);
  for (let n = 0; n < 10; n++) admission.count(key('a'));
  expect(() => admission.count(key('a'))).toThrow(expect.objectContaining({ status: 429 }));
  admission.count(key('a', 'other'));
  now = 100;
  admission.count(key('a'));
  expect(() => admission.count(key('a'))).toThrow('10 requests a second');
});

test("one tenant's flood leaves room for another, and the room comes back once", () => {
  const admission = new Admission();
  const releases = flood(admission, key('a'));
  admission.hold(key('b'), LIMITS.body_bytes, false)();
  for (const release of [...releases, ...releases]) release();
  expect(flood(admission, key('a'))).toHaveLength(releases.length);
});

test('a full node still takes a revoke, even if another key floods that way too', () => {
  const admission = new Admission();
  for (const tenant of 'abcde') flood(admission, key(tenant));
  expect(() => admission.hold(key('f'), 0, false)).toThrow('Too many requests');
  flood(admission, key('a', 'agent'), true);
  expect(admission.hold(key('a', 'issuer'), 0, true)).toBeTypeOf('function');
});
