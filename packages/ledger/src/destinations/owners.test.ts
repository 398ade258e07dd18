import { describe, expect, test } from 'vitest';
import { allowPaying, claimsOf, destination, endless, hang, says } from '../../../../test/support/destination.ts';
import { payment } from '../../../../test/support/fixtures.ts';
import { memoryLedger } from '../../../../test/support/memory-ledger.ts';
import { askOwners } from './owners.ts';

async function owned(handlers, tool) {
  const world = memoryLedger({ askOwners });
  const bank = await destination(handlers);
  await allowPaying(world.admin, bank, { facts: { to: 'object:account', amount: 'quantity:amount' }, ...tool });
  return { ...world, bank };
}

describe("an object's owner", () => {
  test('is asked on every call that passes scope, and its verdict is recorded', async () => {
    const { admin, reason, bank } = await owned();
    const { call } = await admin.call(payment({ to: 'a/../b' }));
    expect((await admin.getCall(call)).owner).toBe('allowed');
    expect(bank.seen.acl[0].url).toBe('/acl/a%2F..%2Fb');
    expect(claimsOf(bank.seen.acl[0])).toMatchObject({ use: 'owner', sub: 'clerk', effect: 'payment.send' });
    bank.acl = says(403);
    expect(await reason(payment({ to: 'a/../b', amount: 1 }))).toBe('object_forbidden');
    expect(await reason(payment({}, { subject: 'stranger' }))).toBe('no_card');
    expect(bank.seen.acl).toHaveLength(2);
  });

  test.each([
    ['another tenant', says(200, { tenant: 'other', allow: ['payment.send'] }), 'object_forbidden'],
    ['another effect', says(200, { tenant: 'default', allow: ['payment.read'] }), 'object_forbidden'],
    ['404', says(404), 'object_forbidden'],
    ['500', says(500, { tenant: 'default', allow: ['payment.send'] }), 'owner_unverified'],
    ['401', says(401), 'owner_unverified'],
    ['no tenant', says(200, { allow: ['payment.send'] }), 'owner_unverified'],
    ['text for a list', says(200, { tenant: 'default', allow: 'payment.send' }), 'owner_unverified'],
    ['a redirect', says(302, {}, { location: '/acl/other' }), 'owner_unverified'],
    ['without end', endless, 'owner_unverified'],
  ])('who answers %s refuses the call', async (_, acl, expected) => {
    const { admin, bank } = await owned({ acl });
    expect((await admin.run(payment())).reason).toBe(expected);
    expect([bank.seen.acl.length, bank.seen.run]).toEqual([1, []]);
  });

  test('who is silent or gone refuses the call', async () => {
    const { reason, bank } = await owned({ acl: hang }, { timeout: '200ms' });
    expect(await reason(payment())).toBe('owner_unverified');
    bank.close();
    expect(await reason(payment())).toBe('owner_unverified');
  });

  test('is asked about each object of a list', async () => {
    const allow = { tenant: 'default', allow: ['payment.send'] };
    const { reason } = await owned({
      acl: ({ request, reply }) => reply(request.url === '/acl/19' ? 403 : 200, allow),
    });
    const to = Array.from({ length: 20 }, (_, index) => index);
    expect(await reason(payment({ to }))).toBe('object_forbidden');
    expect(await reason(payment({ to: to.slice(0, 19) }))).toBe('allowed');
  });

  test('cannot, by answering late, outlast a revoke', async () => {
    const { reason, bank, admin } = await owned();
    const answer = bank.acl;
    bank.acl = (exchange) => admin.revokeCard('pay').then(() => answer(exchange));
    expect(await reason(payment())).toBe('card_revoked');
  });
});
