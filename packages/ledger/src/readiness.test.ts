import { systemRuntime } from '@permit/engine';
import { MemoryStore } from '@permit/store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { logCard, logRead } from '../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { Readiness } from './readiness.ts';

/** A node that has just failed to record a call. */
async function failing() {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const store = new MemoryStore();
  const { ledger, admin } = memoryLedger({ store, runtime: { ...systemRuntime, sleep: () => systemRuntime.sleep(0) } });
  const readiness = new Readiness(ledger);
  const isReadyAfter = (ms) => {
    vi.advanceTimersByTime(ms);
    return readiness.assert().then(
      () => true,
      () => false,
    );
  };
  await admin.grant([logCard()]);
  expect(await isReadyAfter(1)).toBe(true);
  const append = vi.spyOn(store, 'append').mockRejectedValue(new Error('locked'));
  await expect(admin.call(logRead())).rejects.toMatchObject({ code: 'unavailable' });
  return { store, ledger, append, isReadyAfter };
}

test('a node whose append failed is ready as soon as one works, in any tenant', async () => {
  const { ledger, append, isReadyAfter } = await failing();
  append.mockRestore();
  expect(await isReadyAfter(1)).toBe(false);
  await ledger.local('other').grant([logCard()]);
  expect(await isReadyAfter(1)).toBe(true);
});

test('with no traffic it is ready once a trial write works, which adds nothing to any log', async () => {
  const { store, ledger, append, isReadyAfter } = await failing();
  expect(await isReadyAfter(60_000)).toBe(false);
  append.mockRestore();
  const put = vi.spyOn(store.vault, 'put').mockRejectedValueOnce(new Error('the disk is full'));
  expect([await isReadyAfter(1), await isReadyAfter(1), await isReadyAfter(1)]).toEqual([false, true, true]);
  expect(put).toHaveBeenCalledTimes(2);
  expect(ledger.tallyOf('default').failures).toBe(3);
  expect(await store.heads()).toEqual(new Map([['default', 1]]));
});

test("a fault in one tenant's log does not take the node from the others", async () => {
  const store = new MemoryStore();
  const { ledger } = memoryLedger({ store });
  for (const tenant of ['sound', 'ailing']) await ledger.local(tenant).grant([logCard()]);
  const read = store.read.bind(store);
  vi.spyOn(store, 'read').mockImplementation((tenant, ...range) =>
    tenant === 'ailing' ? Promise.reject(new Error('a bad page')) : read(tenant, ...range),
  );
  const readiness = new Readiness(ledger);
  const fail = () => expect(ledger.local('ailing').cards({})).rejects.toMatchObject({ code: 'unavailable' });

  await fail();
  await expect(readiness.assert()).resolves.toBeUndefined();
  await fail();
  vi.spyOn(store.vault, 'put').mockRejectedValue(new Error('the disk is full'));
  await expect(readiness.assert()).rejects.toThrow('the disk is full');
});
