import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Keyring, newKeyringFile } from '../../packages/engine/src/keyring.ts';
import { ApiKeys } from '../../packages/ledger/src/keys/api-keys.ts';
import { runs } from './seed.ts';

test('an API key reads back as it was issued, and not after any edit or in another deployment', () => {
  const keys = new ApiKeys(new Keyring(newKeyringFile()));
  const others = new ApiKeys(new Keyring(newKeyringFile()));
  const name = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(name, fc.nat(), fc.nat(2), fc.string({ maxLength: 2 }), (name, place, removed, inserted) => {
      const { key, fingerprint } = keys.issue('acme', name);
      expect(keys.read(key)).toEqual({ tenant: 'acme', key: name, fingerprint });
      expect(others.read(key)).toBeUndefined();
      const at = place % (key.length + 1);
      const edited = key.slice(0, at) + inserted + key.slice(at + removed);
      if (edited !== key) expect(keys.read(edited)).toBeUndefined();
    }),
    runs(1000),
  );
});
