import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

test("the demo tells its story, and leaves the user's own ledger alone", async () => {
  const box = new Sandbox();
  const { code, lines } = await box.json('demo');
  expect(code).toBe(0);
  expect(lines.slice(0, 18).map(({ result }) => result)).toEqual([
    'allow',
    'deny: tool_not_allowed',
    'yes',
    'allow',
    'deny: limit_exceeded',
    'deny: limit_exceeded',
    'allow: succeeded',
    'deny: tool_not_allowed',
    'deny: scope_mismatch',
    'allow: succeeded',
    'review: approval_required',
    'approved',
    'allow: unknown',
    'succeeded',
    'deny: already_done',
    'HTTP 401',
    '1',
    'deny: guardrail_denied',
  ]);
  expect(existsSync(box.data)).toBe(false);
});
