import { expect, onTestFinished, test, vi } from 'vitest';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { Tenant } from './tenant.ts';

test('with many tenants, each gets its turn to be tended while others come and go', () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const tend = vi.spyOn(Tenant.prototype, 'tend');
  onTestFinished(() => {
    vi.useRealTimers();
    tend.mockRestore();
  });
  const { ledger } = memoryLedger();
  const staying = Array.from({ length: 110 }, (_, n) => ledger.tenant(`t${n}`)).slice(4);
  for (let second = 0; second < 4; second++) {
    ledger.release(`t${second}`);
    ledger.tenant(`new${second}`);
    vi.advanceTimersByTime(1000);
  }
  const turns = staying.map((tenant) => tend.mock.contexts.filter((tended) => tended === tenant).length);
  expect(new Set(turns)).toEqual(new Set([2]));
});
