// A grant or a revoke changes what a client may list, though the server has changed nothing.

import type { Offers } from '@permit/contracts';
import { PROMPT_TOOL, RESOURCE_TOOL } from './content.ts';
import type { Gatekeeper } from './gatekeeper.ts';
import { type Fields, fieldsOf, type Message, type Reply } from './messages.ts';
import { qualified } from './names.ts';

export const LISTS = ['tools', 'resources', 'prompts'] as const;
export type List = (typeof LISTS)[number];

const POLL_MS = 5000;

export const listChanged = (list: List): Message => ({ method: `notifications/${list}/list_changed` });

/** The lists that a server has, by its answer to `initialize` or `server/discover`. */
export const listsIn = ({ result }: Reply): List[] => LISTS.filter((list) => fieldsOf(result?.capabilities)[list]);

/** The same answer, promising to tell of changes to each of those lists. */
export function announcingChanges(reply: Reply): Reply {
  if (!reply.result) return reply;
  const capabilities: Fields = { ...fieldsOf(reply.result.capabilities) };
  for (const list of listsIn(reply)) capabilities[list] = { ...fieldsOf(capabilities[list]), listChanged: true };
  return { result: { ...reply.result, capabilities } };
}

function summaryOf({ items }: Offers, server: string | undefined): Record<List, string> {
  const scopeOf = (method: string): string =>
    JSON.stringify(items.find(({ tool }) => tool === qualified(server, method))?.scope ?? null);
  const tools = items.map(({ tool }) => tool).filter((tool) => tool.startsWith(qualified(server, '')));
  return { tools: JSON.stringify(tools.sort()), resources: scopeOf(RESOURCE_TOOL), prompts: scopeOf(PROMPT_TOOL) };
}

/** Tells its listeners when the subject's cards have changed a list. */
export class Changes {
  readonly #gatekeeper: Gatekeeper;
  readonly #listeners = new Set<(list: List) => void>();
  #last?: Record<List, string>;
  #timer?: NodeJS.Timeout;

  constructor(gatekeeper: Gatekeeper) {
    this.#gatekeeper = gatekeeper;
  }

  async offers(): Promise<Offers> {
    const offers = await this.#gatekeeper.offers();
    const now = summaryOf(offers, this.#gatekeeper.options.name);
    const changed = LISTS.filter((list) => this.#last && this.#last[list] !== now[list]);
    this.#last = now;
    for (const list of changed) for (const listener of this.#listeners) listener(list);
    return offers;
  }

  /** Gives a function that ends the listening. The ledger is polled only once some list has been shown. */
  listen(listener: (list: List) => void): () => void {
    this.#listeners.add(listener);
    this.#timer ??= setInterval(() => this.#last && this.offers().catch(() => {}), POLL_MS).unref();
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size > 0) return;
      clearInterval(this.#timer);
      this.#timer = undefined;
    };
  }
}
