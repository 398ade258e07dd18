import { systemRuntime } from '@permit/ledger';
import { describe, expect, test } from 'vitest';
import { allowPaying, destination } from '../../../test/support/destination.ts';
import { payment } from '../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { listen } from '../../../test/support/sandbox.ts';
import { createVerifier } from './verifier.ts';

/** The requests of a real run, by a ledger whose clock is `ago_ms` behind. */
async function signed(ago_ms = 0) {
  const { admin, ledger } = memoryLedger({ runtime: { ...systemRuntime, now: () => Date.now() - ago_ms } });
  const bank = await destination();
  await allowPaying(admin, bank);
  await admin.run(payment({}, { id: 'c-1' }));
  const [run, receipt] = [bank.seen.run[0], bank.seen.receipts[0]].map(({ headers, ...rest }) => ({
    ...rest,
    authorization: headers.authorization,
  }));
  const options = { keys: { keys: ledger.parts.keyring.publicKeys }, audience: bank.url };
  return { run, receipt, options, verify: createVerifier(options) };
}

const statusOf = (verified) =>
  verified.then(
    () => 200,
    ({ status }) => status,
  );

describe('the verifier', () => {
  test('gives the claims of the request that the ledger signed', async () => {
    const { run, receipt, verify, options } = await signed();
    expect(await verify(run, { effect: 'payment.send' })).toMatchObject({
      tenant: 'default',
      sub: 'clerk',
      call: 'c-1',
    });
    expect(await statusOf(verify({ ...run, url: options.audience + run.url, body: Buffer.from(run.body) }))).toBe(200);
    expect(await statusOf(verify(receipt, { use: 'receipt' }))).toBe(200);
  });

  test('refuses the token on any other request', async () => {
    const { run, receipt, verify } = await signed();
    const others = [
      { body: run.body.replace('10', '1000') },
      { url: '/run/B2/pay' },
      { url: `${run.url}?x` },
      { method: 'PUT' },
    ];
    for (const other of others) expect(await statusOf(verify({ ...run, ...other }))).toBe(403);
    expect(await statusOf(verify(run, { effect: 'payment.read' }))).toBe(403);
    expect(await statusOf(verify(receipt))).toBe(403);
  });

  test("refuses no token, an unsigned one, another ledger's, another destination's and an old one", async () => {
    const { run, verify, options } = await signed();
    const header = Buffer.from('{"alg":"none","typ":"permit-delegation+jwt"}').toString('base64url');
    for (const authorization of [undefined, null, 'Bearer x', `Bearer ${header}.${run.authorization.split('.')[1]}.`]) {
      expect(await statusOf(verify({ ...run, authorization }))).toBe(401);
    }
    const old = await signed(121_000);
    expect(await statusOf(old.verify(old.run))).toBe(401);
    expect(await statusOf(createVerifier({ ...options, keys: old.options.keys })(run))).toBe(401);
    expect(await statusOf(createVerifier({ ...options, audience: old.options.audience })(run))).toBe(401);
  });

  test("refuses while the ledger's keys cannot be read, says so, and recovers", async () => {
    const { run, options } = await signed();
    let status = 500;
    const { url } = await listen(({ reply }) => reply(status, options.keys));
    const verify = createVerifier({ ...options, keys: url });
    await expect(verify(run)).rejects.toThrow("The ledger's keys cannot be read.");
    status = 200;
    expect(await statusOf(verify(run))).toBe(200);
  });
});
