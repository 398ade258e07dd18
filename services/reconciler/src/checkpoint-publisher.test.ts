import { expect, test } from 'vitest';
import { logCard } from '../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { listen } from '../../../test/support/sandbox.ts';
import { CheckpointPublisher } from './checkpoint-publisher.ts';

test('a stream whose name no tenant can have is told of once, and holds up no checkpoint', async () => {
  const [warnings, delivered] = [[], []];
  const { ledger, admin } = memoryLedger({ warn: (message) => warnings.push(message) });
  await ledger.parts.store.append('not a tenant', { seq: 0 }, { texts: ['forged'], seal: 'forged' });
  await admin.grant([logCard()]);
  const { url } = await listen(({ body, reply }) => delivered.push(JSON.parse(body)) && reply(200));
  const publisher = new CheckpointPublisher(ledger, { to: url, every_ms: 1000 });
  await publisher.runOnce();
  await publisher.runOnce();
  expect(delivered).toEqual([await admin.checkpoint()]);
  expect(warnings).toEqual([expect.stringContaining('was not delivered')]);
});

test.each(['ftp://audit.example', 'https://ann@audit.example', 'https://:secret@audit.example'])(
  '%s is refused at the start',
  (to) => {
    expect(() => new CheckpointPublisher(memoryLedger().ledger, { to, every_ms: 1000 })).toThrow('no user name');
  },
);
