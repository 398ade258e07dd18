import { expect } from 'vitest';
import { logCard, logRead } from '../support/fixtures.ts';
import { button, holdBack, inProcess, open, shows, test } from './browser.ts';

const ANN = { name: 'ann', kind: 'approver' };
const read = (name) => logRead({ id: name, resource: `/workspace/logs/${name}.json` });
const rowOf = (page, name) => page.locator('article', { hasText: `/${name}.json` });

async function reviewing(card = {}) {
  const world = await inProcess();
  await world.grant(logCard({ id: 'logs', requires_human_for: ['read'], limit: { calls: 100 }, ...card }));
  const stateOf = async (id) => (await world.admin.getCall(id)).state;
  return { ...world, stateOf, ask: (name) => world.admin.call(read(name)) };
}

test('from an old view, a rejection asks before it overturns, and a second approval is told and keeps its note', async () => {
  const { ask, key, admin, stateOf, open: signIn } = await reviewing();
  const reviews = [await ask('one'), await ask('two')];
  const bob = await key('bob', 'approver');
  const page = await signIn(ANN);
  const [one, two] = [rowOf(page, 'one'), rowOf(page, 'two')];
  await two.getByLabel('Note').fill('I checked it too.');
  await holdBack(page, /v1\/calls\?/);
  for (const { call, digest } of reviews) await bob.approve(call, { digest, note: 'Fine by me.' });

  await button(one, 'Reject').click();
  await shows(page.getByRole('dialog'), 'Approved by key:bob.');
  await shows(page.getByRole('dialog'), 'Fine by me.');
  expect(await stateOf('one')).toBe('approved');
  await button(page, 'Reject all the same').click();
  await shows(one, 'Rejected by key:ann');

  await button(two, 'Approve').click();
  await shows(two, 'It was decided before you did, and your note is kept. Approved by key:bob.');
  expect((await admin.getCall('two')).review.late).toMatchObject([{ by: 'key:ann', note: 'I checked it too.' }]);
});

test('an approver is told that a call whose card was revoked cannot run, and withdraws from their own decisions', async () => {
  const { ask, admin, stateOf, open: signIn } = await reviewing();
  await Promise.all(['one', 'two', 'three'].map(ask));
  const page = await signIn(ANN);
  await button(rowOf(page, 'two'), 'Reject').click();
  await admin.revokeCard('logs');
  await button(rowOf(page, 'one'), 'Approve').click();
  await shows(rowOf(page, 'one'), 'Approved by key:ann. It cannot run as things stand. Its card was revoked.');
  expect(await page.getByText('may now run').count()).toBe(0);

  await page.getByRole('link', { name: 'Your decisions' }).click();
  await shows(page, 'You: Rejected.');
  expect(await page.getByRole('listitem').count()).toBe(2);
  await button(page, 'Withdraw').click();
  await button(page, 'Withdraw the approval').click();
  await shows(page, 'Your approval no longer counts.');
  expect(await stateOf('one')).toBe('review');
});

test('an approver sees what will be remembered, and the guardrails screen shows counts, forgets and lifts', async () => {
  const {
    admin,
    reason,
    open: signIn,
  } = await reviewing({ requires_human_for: undefined, otherwise: 'review', remember: '7d' });
  await admin.apply([{ guardrail: 'few-reads', when: { tools: ['fs.read'] }, limit: { calls: 2 }, then: 'deny' }]);
  const outside = logRead({ resource: '/srv/notes.txt' });
  await admin.call(outside);
  const page = await signIn({ name: 'root', kind: 'admin' });
  await button(page, 'Approve and remember').click();
  expect(await page.getByRole('dialog').innerText()).toMatch(/For 7d, card logs will allow read.*\/srv\/notes.txt/s);
  await button(page.getByRole('dialog'), 'Approve and remember').click();
  await shows(page, 'Approved by key:root');
  expect([await reason(outside), await reason(outside), await reason(outside)]).toEqual([
    'allowed',
    'allowed',
    'limit_exceeded',
  ]);

  await open(page, 'Guardrails');
  await shows(page, '2 of 2 calls');
  expect(await page.getByRole('article').innerText()).toMatch(/Refused\s+1 call/);
  await button(page, 'Lift few-reads').click();
  await button(page, 'Lift the guardrail').click();
  await shows(page, 'No guardrail is applied');
  await button(page, 'Forget /srv/notes.txt').click();
  await button(page, 'Forget it').click();
  await shows(page, 'It remembers no target.');
  expect(await reason(outside)).toBe('approval_required');
});

/** Every third is to be rejected. */
async function fortyReviews(options) {
  const world = await reviewing();
  const names = Array.from({ length: 40 }, (_, index) => `r${index}`);
  for (const name of names) await world.ask(name);
  const page = await world.open(ANN, '/', options);
  const verdictOf = (name) => (names.indexOf(name) % 3 === 0 ? 'Reject' : 'Approve');
  const check = async () => {
    await shows(rowOf(page, 'r39'), 'Rejected by key:ann');
    const wanted = names.map((name) => ({ Reject: 'rejected', Approve: 'approved' })[verdictOf(name)]);
    await expect.poll(() => Promise.all(names.map(world.stateOf)), { timeout: 10_000 }).toEqual(wanted);
  };
  return { ...world, page, names, verdictOf, check };
}

test('forty reviews are cleared on a phone, by double taps at places that were measured beforehand', async () => {
  const { page, names, verdictOf, check, ask } = await fortyReviews({
    viewport: { width: 360, height: 700 },
    hasTouch: true,
  });
  await button(page, 'Show more').tap();
  await button(rowOf(page, 'r39'), 'Approve').tap({ trial: true });
  const places = await page.getByRole('article').evaluateAll((rows) =>
    rows.map((row) =>
      Object.fromEntries(
        [...row.querySelectorAll('button')].map((one) => {
          const { x, y, width, height } = one.getBoundingClientRect();
          return [
            one.textContent,
            { x: x + width / 2, y: y + scrollY + height / 2, left: x, right: x + width, height },
          ];
        }),
      ),
    ),
  );
  const [{ Approve, Reject }] = places;
  expect([Approve.height >= 44, Approve.left - Reject.right >= 16]).toEqual([true, true]);
  for (const [index, name] of names.entries()) {
    const { x, y } = places[index][verdictOf(name)];
    const onScreen = await page.evaluate(async (top) => {
      scrollTo(0, top - 400);
      await new Promise(requestAnimationFrame);
      return top - scrollY;
    }, y);
    // The touch that scrolled ends the browser's count of taps in a row.
    await page.touchscreen.tap(4, 300);
    for (const _ of [1, 2]) await page.touchscreen.tap(x, onScreen);
    if (index % 10 === 0) await ask(`late-${index}`);
  }
  await check();
  expect(await page.getByRole('dialog').count()).toBe(0);
}, 180_000);

test('forty reviews are cleared by the keyboard alone', async () => {
  const { page, names, verdictOf, check } = await fortyReviews();
  const focused = () =>
    page.evaluate(() => {
      const element = document.activeElement;
      const target = element.closest('article')?.querySelector('.chip');
      return `${element.matches('button') && element.textContent} ${target?.textContent}`;
    });
  for (const [index, name] of names.entries()) {
    await page.locator(`article:nth-child(${index + 1}) .primary:enabled`).waitFor();
    for (let presses = 0; (await focused()) !== `${verdictOf(name)} /workspace/logs/${name}.json`; presses++) {
      expect(presses).toBeLessThan(name === 'r0' ? 12 : 5);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
    await page.locator('footer:focus').waitFor();
  }
  await check();
}, 180_000);
