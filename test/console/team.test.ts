// A company's deployment: two nodes on PostgreSQL behind a balancer, a real identity provider, and a Slack webhook.

import { request as forward } from 'node:http';
import { describe, expect } from 'vitest';
import { payCard, payment, payTool } from '../support/fixtures.ts';
import { CLIENT, identityProvider } from '../support/identity-provider.ts';
import { freshDatabase, noPostgres } from '../support/postgres.ts';
import { eventually, listen, Sandbox } from '../support/sandbox.ts';
import { button, shows, test, visit } from './browser.ts';

const approver = (...groups) => ({ roles: ['permit.approver'], groups });
const PEOPLE = { ann: approver('finance'), bob: approver('finance', 'sales'), sam: approver('sales'), eve: {} };

async function company() {
  const nodes = [];
  let requests = 0;
  const balancer = await listen(({ request: { url, method, headers }, body, response }) => {
    const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    forward(nodes[requests++ % nodes.length].url + url, { method, headers }, relay)
      .on('error', () => response.destroy())
      .end(body);
  });
  const messages = [];
  const slack = await listen(({ body, reply }) => messages.push(JSON.parse(body)) && reply(200));
  const idp = await identityProvider(balancer.url, PEOPLE);

  const env = { PERMIT_STORE: await freshDatabase(), PERMIT_OIDC_CLIENT_SECRET: CLIENT.secret };
  const first = new Sandbox(env);
  const { keyring } = await first.ok('keyring', 'create', 'keyring.json');
  first.env.PERMIT_KEYRING = keyring;
  const key = await first.key('admin', 'admin');
  const flags = [
    ...['--public-url', `${balancer.url}/`, '--webhook-url', slack.url, '--webhook-format', 'slack'],
    ...['--oidc-issuer', idp.url, '--oidc-client-id', CLIENT.id, '--oidc-tenant', 'default'],
  ];
  nodes.push(
    ...(await Promise.all([first, new Sandbox({ ...env, PERMIT_KEYRING: keyring })].map((box) => box.serve(...flags)))),
  );

  const logIn = async (page, name) => {
    await page.getByRole('button', { name: /^Sign in with 127/ }).click();
    await page.getByLabel('Name').fill(name);
    await button(page, 'Log in').click();
    return page;
  };
  const arrive = async (name, url = balancer.url) => logIn(await visit(url, { provider: idp.url }), name);
  return { nodes, api: nodes[0].as(key), messages, arrive, logIn };
}

describe.skipIf(noPostgres)('on PostgreSQL with two nodes', () => {
  test('people sign in from a notice, a quorum approves, one rejection ends a review, and sign-out holds', async () => {
    const { nodes, api, messages, arrive, logIn } = await company();
    await api.post('/v1/catalog', { tools: [payTool()] });
    await api.post(
      '/v1/cards',
      payCard({ requires_human_for: ['send'], approvers: { groups: ['finance'], count: 2, within: '24h' } }),
    );
    const pay = (amount) => api.post('/v1/calls', payment({ amount, body: `Invoice ${amount}` }));
    await pay(75);
    const message = await eventually('a notice', () => messages[0]);
    const link = /^<(.*)\|/.exec(message.blocks.at(-1).text.text)[1];

    const ann = await arrive('eve', link);
    await shows(ann, 'eve has neither permit.approver nor permit.auditor');
    await logIn(ann, 'ann');
    await shows(ann, 'Invoice 75');
    expect(ann.url()).toBe(link);
    await shows(ann, 'Needs 2 approvals from finance.');
    await shows(ann, /23 h \d+ min left/);
    await button(ann, 'Approve').click();
    await shows(ann, 'Approved by user:ann. Needs 1 more approval from finance.');
    expect((await pay(75)).decision).toBe('review');

    await pay(90);
    const bob = await arrive('bob');
    const row = (page, text) => page.getByRole('article').filter({ hasText: text });
    await shows(row(bob, 'Invoice 75'), 'Approved by user:ann.');
    await button(row(bob, 'Invoice 75'), 'Approve').click();
    await shows(ann, 'Approved by user:ann and user:bob. The agent may now run it, once.');
    const { decision, call } = await pay(75);
    expect(decision).toBe('allow');
    await api.post(`/v1/calls/${call}/outcome`, { status: 'succeeded' });

    await ann.getByRole('link', { name: 'Show the whole inbox' }).click();
    await button(row(ann, 'Invoice 90'), 'Approve').click();
    await shows(row(bob, 'Invoice 90'), 'Approved by user:ann.');
    await button(row(bob, 'Invoice 90'), 'Reject').click();
    await button(bob, 'Reject all the same').click();
    await shows(ann, 'Rejected by user:bob');
    expect((await pay(90)).reason).toBe('approval_rejected');
    await pay(120);

    const token = await ann.evaluate(() => sessionStorage.getItem('permit-token'));
    const statuses = () =>
      Promise.all(nodes.map(async (node) => (await node.as(token).send('GET', '/v1/whoami')).status));
    expect(await statuses()).toEqual([200, 200]);
    await Promise.all([ann.waitForResponse(/sign-out$/), button(ann, 'Sign out').click()]);
    expect(await statuses()).toEqual([401, 401]);
    // The provider still knows Ann, and must ask all the same.
    await logIn(ann, 'sam');
    await shows(ann, 'user:sam');
    await shows(ann, 'Nothing waits for a person');
  }, 240_000);
});
