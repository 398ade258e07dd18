import { MemoryStore } from '@permit/store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { logCard, logRead } from '../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { Keyring, newKeyringFile } from './keyring.ts';
import { Replica } from './replica.ts';

test('the calls of many tenants share one append, in which a tenant that is behind holds up no other', async () => {
  const shared = { store: new MemoryStore(), keyring: new Keyring(newKeyringFile()) };
  const [{ ledger }, other] = [memoryLedger(shared), memoryLedger(shared)];
  const tenants = ['a', 'b', 'c'].map((name) => ledger.local(name));
  for (const tenant of tenants) await tenant.grant([logCard({ id: 'card' })]);
  await other.ledger.local('b').revokeCard('card');
  const appendAll = vi.spyOn(shared.store, 'appendAll');
  const answers = await Promise.all(tenants.map((tenant) => tenant.call(logRead())));
  expect(answers.map(({ reason }) => reason)).toEqual(['allowed', 'card_revoked', 'allowed']);
  expect(appendAll.mock.settledResults.map(({ value }) => value)).toEqual([[true, false, true]]);
});

test('with many tenants, each is saved in its turn while others come and go', () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const save = vi.spyOn(Replica.prototype, 'save');
  onTestFinished(() => {
    vi.useRealTimers();
    save.mockRestore();
  });
  const { ledger } = memoryLedger();
  const staying = Array.from({ length: 110 }, (_, n) => ledger.tenant(`t${n}`)).slice(4);
  for (let second = 0; second < 4; second++) {
    ledger.release(`t${second}`);
    ledger.tenant(`new${second}`);
    vi.advanceTimersByTime(1000);
  }
  expect(staying.filter(({ replica }) => !save.mock.contexts.includes(replica))).toEqual([]);
});

test('among many tenants, one that is only visited leaves memory, unless its log is growing', async () => {
  const { ledger, admin } = memoryLedger();
  for (let n = 0; n < 40; n++) ledger.tenant(`t${n}`);
  let grants = 0;
  const isKeptAfterVisit = async () => {
    await admin.grant([logCard({ subject: `s${++grants}` })]);
    ledger.release('default');
    await ledger.visit('default', (tenant) => tenant.catchUp());
    return ledger.peek('default') !== undefined;
  };
  expect([await isKeptAfterVisit(), await isKeptAfterVisit()]).toEqual([false, true]);
});
