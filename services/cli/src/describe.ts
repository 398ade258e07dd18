import { type CardView, isTarget, type LedgerEvent, type Quantities, type Scope } from '@permit/contracts';
import { showTarget } from '@permit/core';

export const shortTime = (at: string): string => `${at.slice(0, 19)}Z`;

export const someOf = (items: string[], most = 3): string | undefined =>
  items.length === 0
    ? undefined
    : items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');

export const showQuantities = (quantities: Quantities = {}): string =>
  Object.entries(quantities)
    .map(([unit, amount]) => `${amount} ${unit}`)
    .join(', ');

export const showBudget = ({ limit, used, windows }: CardView): string =>
  Object.keys(limit)
    .map((unit) => `${used[unit]}/${limit[unit]} ${unit}${windows[unit] ? ` per ${windows[unit].per}` : ''}`)
    .join(', ');

export const showScope = ({
  args = {},
  except = [],
  read_only = [],
  review_writes = [],
  requested = [],
  ...lists
}: Scope): string | undefined =>
  someOf([
    ...Object.values(lists).flat(),
    ...requested.map((type) => `requested ${type}`),
    ...except.map((pattern) => `not ${pattern}`),
    ...[...read_only, ...review_writes].map((pattern) => `no free write to ${pattern}`),
    ...Object.keys(args).map((tool) => `rules for ${tool}`),
  ]);

export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

export const words = (...parts: unknown[]): string => parts.filter(Boolean).join(' ');

const ENVELOPE = ['v', 'rules', 'tenant', 'seq', 'prev', 'at', 'by', 'type'];

/** What an event says, in a line. */
export function describeEvent(event: LedgerEvent): string {
  switch (event.type) {
    case 'call.decided': {
      const { subject, tool, items } = event.facts;
      const verdict = event.decision === 'allow' ? 'allow' : `${event.decision} ${event.reason}`;
      return words(
        `${event.call}:`,
        subject,
        tool,
        someOf(items.filter(isTarget).map(showTarget)),
        '->',
        verdict,
        event.guardrail && `(guardrail ${event.guardrail})`,
        event.observed && '(observed)',
        event.repeat && '(repeat)',
      );
    }
    case 'evidence.recorded':
      return words(
        `${event.call}:`,
        event.status,
        `(${event.source})`,
        showQuantities(event.usage),
        event.withheld && 'withheld',
        event.flag && `flagged ${event.flag}`,
      );
    case 'guardrail.defined':
      return `${event.guardrail.name} (${event.guardrail.then})`;
    case 'card.granted':
    case 'card.replaced':
      return words(
        `${event.card.id}:`,
        event.card.subject,
        event.card.decision === 'deny' ? 'may not use' : 'may use',
        someOf(event.card.tools),
        'until',
        shortTime(event.card.expires_at),
      );
    case 'task.opened':
      return `${event.task.id}: ${event.task.subject}, to ${event.task.purpose}`;
    case 'key.created':
      return `${event.key.name} (${event.key.kind})`;
    case 'tool.defined':
      return `${event.tool.name} (${event.tool.effect})`;
    case 'vault.erased':
      return event.call === undefined ? `by ${event.kind}` : `by call ${event.call}`;
    case 'role.defined':
      return event.role.role;
    default:
      return Object.entries(event)
        .filter(([name]) => !ENVELOPE.includes(name))
        .map(([name, value]) => `${name} ${typeof value === 'string' ? value : JSON.stringify(value)}`)
        .join(', ');
  }
}
