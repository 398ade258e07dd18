import type { Permit } from '@permit/client';
import { type Answer, everyItem, GATES, type Reason } from '@permit/contracts';
import { toolName } from '@permit/core';

const REFUSALS = {
  no_permission: [...GATES.task, ...GATES.card, ...GATES.effect, 'tool_not_allowed'],
  wrong_scope: ['scope_mismatch', 'object_forbidden'],
  exceeded_limit: ['limit_exceeded'],
} satisfies Record<string, Reason[]>;

type Case = keyof typeof REFUSALS;
const CASES = Object.keys(REFUSALS) as Case[];

interface Gap {
  tool: string;
  lacks: Case[];
}

/** Which refusals each tool could meet, and which of them the scenarios have shown. */
export class Coverage {
  readonly #possible = new Map<string, Set<Case>>();
  readonly #shown = new Set<string>();

  #expect(tool: string, cases: Case[]): void {
    this.#possible.set(tool, new Set([...(this.#possible.get(tool) ?? []), ...cases]));
  }

  /** A tool that no card grants has no scope or limit to miss, and one with no facts has no scope. */
  async survey(permit: Permit): Promise<void> {
    const { tools } = await permit.catalog();
    for (const { name } of tools) this.#expect(name, ['no_permission']);
    const factless = new Set(tools.filter(({ facts }) => Object.keys(facts).length === 0).map(({ name }) => name));
    for await (const card of everyItem((after) => permit.cards({ after }))) {
      for (const tool of card.tools.map(toolName)) {
        this.#expect(tool, card.decision === 'deny' ? ['no_permission'] : ['no_permission', 'exceeded_limit']);
        if (card.decision === 'allow' && !factless.has(tool)) this.#expect(tool, ['wrong_scope']);
      }
    }
  }

  /** A card's `otherwise` turns a wrong scope into a review or an observed call. */
  async count(permit: Permit, tool: string, { call, decision, reason, observed }: Answer): Promise<void> {
    const waived = observed || (decision === 'review' && (await permit.getCall(call)).review?.cause === 'scope');
    const shown = waived ? 'wrong_scope' : CASES.find((name) => REFUSALS[name].some((one) => one === reason));
    if (shown) this.#shown.add(`${toolName(tool)} ${shown}`);
  }

  get gaps(): Gap[] {
    return [...this.#possible]
      .map(([tool, cases]) => ({
        tool,
        lacks: CASES.filter((name) => cases.has(name) && !this.#shown.has(`${tool} ${name}`)),
      }))
      .filter(({ lacks }) => lacks.length > 0);
  }
}
