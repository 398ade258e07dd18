import { type Amounts, type GuardrailView, type Page, timeOf } from '@permit/contracts';
import {
  countedAs,
  countsOf,
  type GuardrailRow,
  mapValues,
  minus,
  must,
  oneForm,
  toQuantities,
  type View,
} from '@permit/core';
import { parseEmail, type Secrets } from '@permit/policy';
import type { Context } from '../context.ts';
import { digestsIn, withClearText } from '../views/digests.ts';

/** What a guardrail's counts call the subject, task or target that a person has named. */
function ownerNamed(type: string, name: string, secrets: Secrets): string {
  if (type === 'subject') return oneForm(name);
  if (type === 'task') return name;
  if (type !== 'emails' || !name.includes('@'))
    return countedAs({ kind: type === 'domains' ? 'url' : 'id', value: name });
  const { address, domain } = parseEmail(name);
  return countedAs({ kind: 'email', value: domain, rest: secrets.digest('email', address) });
}

function guardrailView(view: View, row: GuardrailRow, owner: string | undefined, now_ms: number): GuardrailView {
  const { when, after, limit, ...guardrail } = structuredClone(row.guardrail);
  const { counted = {}, denied = 0, reviewed = 0 } = view.get('tallies', guardrail.name) ?? {};
  const used: Amounts = {};
  const windows: GuardrailView['windows'] = {};
  for (const [, { unit, left, resets_ms }] of countsOf(view, row.guardrail, owner ?? '', now_ms)) {
    const { max = '0', per, zone = 'UTC' } = limit?.[unit] ?? {};
    used[unit] = minus(max, left);
    if (per && resets_ms) windows[unit] = { per, zone, resets_at: timeOf(resets_ms) };
  }
  return {
    ...guardrail,
    when: { ...when, after },
    limit: limit && toQuantities(mapValues(limit, ({ max }) => max)),
    windows,
    used: limit && owner !== undefined ? toQuantities(used) : undefined,
    counted: toQuantities(counted),
    denied,
    reviewed,
    applied_at: row.at,
    applied_by: row.by,
  };
}

export async function listGuardrails(context: Context, query: { each?: string }): Promise<Page<GuardrailView>> {
  const items = await context.transact(({ view, now_ms, secrets }) =>
    (view.get('names', 'guardrails') ?? []).map((name) => {
      const row = must(view, 'guardrails', name);
      const { each } = row.guardrail;
      const owner = each === undefined ? '' : query.each && ownerNamed(each, query.each, secrets);
      return guardrailView(view, row, owner, now_ms);
    }),
  );
  const text = JSON.stringify(items);
  const clear = await context.tenant.vault.get(digestsIn(text));
  return {
    items: JSON.parse(text, (_, value) => (typeof value === 'string' ? withClearText(value, clear) : value)),
    next: null,
  };
}
