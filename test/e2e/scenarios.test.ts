import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { logCard, logRead, payCard, payment, payTool, tool } from '../support/fixtures.ts';
import { ROOT, Sandbox } from '../support/sandbox.ts';

const suite = (documents, steps, more = {}) => ({ documents, scenarios: [{ name: 'it', steps }], ...more });

describe('permit test', () => {
  test("the example's scenarios pass from any folder, and lack no case", async () => {
    const { code, last } = await new Sandbox().json(
      'test',
      '--strict',
      join(ROOT, 'examples/support-desk/scenarios.yaml'),
    );
    expect([code, last]).toEqual([0, { passed: 11, failed: 0, gaps: [] }]);
  });

  test('a card with digests is compared under the keyring that --data names', async () => {
    const box = new Sandbox();
    const ledger = ['--data', join(box.home, 'other')];
    await box.key('root', 'admin', ...ledger);
    const card = logCard({ scope: { paths: ['/workspace/**'], emails: [`hmac:${'0'.repeat(32)}@example.com`] } });
    const file = box.file(suite([card], [{ call: logRead(), expect: 'allow' }]));
    expect(await box.run(['test', file])).toMatchObject({ code: 2, stderr: expect.stringContaining('Give --data') });
    expect(await box.ok('test', file, ...ledger)).toMatchObject({ passed: 1 });
  });

  test('a failed expectation exits 1 and names its line, and later scenarios still run', async () => {
    const box = new Sandbox();
    box.file(logCard({ limit: { calls: 2 } }), 'policy/card.json');
    const call = JSON.stringify(logRead());
    const file = box.file(
      `documents: [../policy/card.json]
scenarios:
  - name: three reads
    steps:
      - call: ${call}
        repeat: 3
        expect: allow
  - name: a fresh ledger
    steps:
      - { call: ${call}, expect: allow }
`,
      'tests/reads.yaml',
    );
    const { code, stdout } = await box.run(['test', file]);
    expect(code).toBe(1);
    expect(stdout).toContain(
      `${file}:5: call 3 of 3: expected decision allow, but got decision deny, reason limit_exceeded`,
    );
    expect(stdout).toContain('ok    a fresh ledger');
  });

  test('each tool that lacks a case is reported, across files, and fails only with --strict', async () => {
    const box = new Sandbox();
    const catalog = { tools: [payTool(), tool('refund', 'payment.update'), tool('ping', 'read')] };
    const documents = [catalog, payCard({ tools: ['pay', 'ping'], operations: ['send', 'read'] })];
    const files = [
      suite(documents, [{ call: payment({ amount: 1001 }), expect: 'limit_exceeded' }]),
      suite(documents, [{ call: payment({}, { subject: 'stranger' }), expect: 'deny' }]),
      suite([logCard({ otherwise: 'review' })], [{ call: logRead({ resource: '/etc/passwd' }), expect: 'review' }]),
    ].map((content) => box.file(content));
    const { code, last } = await box.json('test', ...files);
    expect(code).toBe(0);
    expect(Object.fromEntries(last.gaps.map(({ tool, lacks }) => [tool, lacks]))).toEqual({
      pay: ['wrong_scope'],
      ping: ['no_permission', 'exceeded_limit'],
      refund: ['no_permission'],
      'fs.read': ['no_permission', 'exceeded_limit'],
    });
    expect((await box.run(['test', '--strict', ...files])).code).toBe(1);
  });

  test('steps move the clock, report outcomes, change documents and end rights', async () => {
    const box = new Sandbox();
    const daily = payCard({ id: 'daily', limit: { amount: { max: '20.50', per: 'day' } } });
    const manifest = {
      id: 't',
      actor: 'temp',
      tenant: 'acme',
      purpose: 'pay',
      resource: 'account:A1',
      allow: ['send'],
      ttl: '1h',
    };
    const over = { reason: 'limit_exceeded', remaining: { amount: '0.50' }, resets_at: '2027-03-02T00:00:00Z' };
    const steps = [
      { call: payment(), expect: 'allow' },
      { outcome: 'failed', expect: 'failed' },
      { call: payment(), repeat: 2, expect: { decision: 'allow', card: 'daily', observed: false } },
      { call: payment(), expect: over },
      { at: '2027-03-02T00:00:00Z' },
      { call: payment(), expect: 'allow' },
      { call: logRead(), expect: 'allow' },
      { outcome: { status: 'succeeded', usage: { bytes: 11 } }, expect: { deliver: false } },
      { documents: [{ tools: [payTool({ timeout: '5s' })] }, manifest] },
      { call: payment(), expect: 'policy_stale' },
      { revoke: 'daily' },
      { call: payment(), expect: 'card_revoked' },
      { call: payment({}, { subject: 'temp' }), expect: 'allow' },
      { call: payment({}, { subject: 'temp', task: null }), expect: 'deny' },
      { close: 't' },
      { call: payment({}, { subject: 'temp' }), expect: 'task_closed' },
    ];
    const documents = [{ tools: [payTool()] }, daily, logCard({ ttl: '7d', limit: { bytes: 10 } })];
    const { lines } = await box.json('test', box.file(suite(documents, steps, { at: '2027-03-01T12:00:00Z' })));
    expect(lines[0]).toEqual(expect.objectContaining({ ok: true }));
  });

  test('an owner that the file does not state gives no verdict, and a step that cannot be taken fails', async () => {
    const box = new Sandbox();
    const documents = [
      { tools: [tool('pay', 'send', { to: 'object:account', amount: 'quantity:amount' })] },
      payCard(),
    ];
    const steps = [
      { call: payment(), expect: 'owner_unverified' },
      { owners: { 'account:*': 'allowed', 'account:B2': 'forbidden' } },
      { call: payment({ to: ['A1', 'B2'] }), expect: 'object_forbidden' },
      { call: payment(), expect: 'allow' },
      { approve: 'last' },
    ];
    const { code, lines } = await box.json('test', box.file(suite(documents, steps)));
    expect([code, lines[0].failure.message]).toEqual([1, expect.stringContaining('is not under review')]);
  });

  const head = 'scenarios:\n  - name: it\n    steps:\n';
  const step = '      - call: { tool: fs.read }\n';
  test.each([
    [`${head}${step}`, ':4: scenarios[0].steps[0].expect: is required'],
    [`${head}${step}        expect: {}\n`, ':5: scenarios[0].steps[0].expect: must not be empty'],
    [`${head}${step}        expects: allow\n`, ':5: scenarios[0].steps[0].expects: is not a known field'],
    [`${head}${step}        expect: denied\n`, ':5: scenarios[0].steps[0].expect.reason: must be allow, review, deny'],
    [`${head}      - wait: 1h\n`, ':4: scenarios[0].steps[0].wait: is not a known step'],
    [`${head}      - pass: 1h\n`, ':3: scenarios[0].steps: must have a call'],
    ['scenarios: []\n', ':1: scenarios: must not be empty'],
    [JSON.stringify(logCard()), ':1: is a card, not a scenario file'],
    [`documents:\n  - lost.yaml\n${head}${step}        expect: deny\n`, ':2: lost.yaml: there is no such file'],
    [
      `documents:\n  - subject: a\n    tols: [x]\n${head}${step}        expect: deny\n`,
      ':3: tols: is not a known field',
    ],
  ])('bad input exits 2, with its line: %#', async (content, message) => {
    const box = new Sandbox();
    box.file(content, 'bad.yaml');
    expect(await box.run(['test', 'bad.yaml'])).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(`bad.yaml${message}`),
    });
  });
});
