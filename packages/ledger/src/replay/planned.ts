import type { Card, EventBody, Guardrail, LedgerEvent, Plan, Role } from '@permit/contracts';
import { catalogEntry, toolName, type View } from '@permit/core';
import type { Alternative } from './worlds.ts';

/** The card as it would have been granted under the catalog and the role of the time. */
function pinnedIn(view: View, card: Card): Card {
  const pins: Card['pins'] = {};
  for (const reference of card.tools) {
    const { tool, definition } = catalogEntry(view, toolName(reference));
    if (tool && card.decision === 'allow') pins[tool.name] = definition as string;
  }
  const role = card.role === undefined ? undefined : view.get('roles', card.role);
  return { ...card, pins, role_pin: role && { hash: role.hash, generation: role.generation } };
}

const hasPlace = (view: View, { parent, task, role }: Card): boolean =>
  (parent === undefined || view.get('cards', parent) !== undefined) &&
  (task === undefined || view.get('tasks', task) !== undefined) &&
  (role === undefined || view.get('roles', role) !== undefined);

/**
 * History as a plan would have had it. What it adds is there from the start, what it changes has had its new form
 * ever since it was first applied or granted, and a guardrail that it removes was never there.
 */
export class PlannedPolicy implements Alternative {
  /** `undefined` where the recorded guardrail is left out. */
  readonly #guardrails = new Map<string, Guardrail | undefined>();
  readonly #roles = new Map<string, Role>();
  readonly #cards = new Map<string, { card: Card; isNew: boolean }>();
  readonly #opening: EventBody[] = [];
  /** The planned cards that are not in the state as they should be. */
  readonly #due = new Set<string>();

  constructor({ items, events }: Plan) {
    const results = new Map(items.map(({ kind, name, result }) => [`${kind} ${name}`, result]));
    for (const event of events) {
      if (event.type === 'guardrail.revoked') this.#guardrails.set(event.name, undefined);
      if (event.type === 'role.defined' && results.get(`role ${event.role.role}`) !== 'reworded')
        this.#roles.set(event.role.role, event.role);
      if (event.type === 'card.granted' || event.type === 'card.replaced') {
        this.#cards.set(event.card.id, { card: event.card, isNew: event.type === 'card.granted' });
        this.#due.add(event.card.id);
      }
      if (event.type !== 'guardrail.defined') continue;
      const { guardrail } = event;
      const result = results.get(`guardrail ${guardrail.name}`);
      if (result !== 'reworded') this.#guardrails.set(guardrail.name, result === 'added' ? undefined : guardrail);
      if (result === 'added') this.#opening.push(event);
    }
  }

  before(view: View): EventBody[] {
    const events = this.#opening.splice(0);
    for (const id of this.#due) {
      const { card, isNew } = this.#cards.get(id) as { card: Card; isNew: boolean };
      const row = view.get('cards', id);
      if (!hasPlace(view, card) || (!row && !isNew)) continue;
      this.#due.delete(id);
      if (!row || row.state === 'live')
        events.push({ type: row ? 'card.replaced' : 'card.granted', card: pinnedIn(view, card) });
    }
    return events;
  }

  of(_: View, event: LedgerEvent): EventBody[] | undefined {
    if (event.type === 'tool.defined' || event.type === 'role.defined')
      for (const [id] of this.#cards) this.#due.add(id);
    if (event.type === 'role.defined') return [{ ...event, role: this.#roles.get(event.role.role) ?? event.role }];
    if (event.type === 'card.replaced' && this.#cards.has(event.card.id)) return [];
    const name =
      event.type === 'guardrail.defined' ? event.guardrail.name : event.type === 'guardrail.revoked' && event.name;
    if (name === false || !this.#guardrails.has(name)) return undefined;
    const guardrail = this.#guardrails.get(name);
    if (!guardrail) return [];
    return event.type === 'guardrail.defined' ? [{ ...event, guardrail }] : undefined;
  }
}
