import { hashDefinition } from '@permit/audit';
import type { Tool } from '@permit/contracts';
import { BOUNDS, CODES, envelopeOf, type Fields, type RpcRequest, recordsOf } from './messages.ts';
import { rounded } from './numbers.ts';
import type { Upstream } from './upstream.ts';

const LIST_TIMEOUT_MS = 30_000;

/** Covers what a model or a person reads of a tool, whatever the order of its keys. */
export function fingerprintOf(definition: Fields): string {
  const { name, title, description, inputSchema, outputSchema, annotations } = rounded(definition);
  return hashDefinition({ name, title, description, inputSchema, outputSchema, annotations });
}

/** The names of the catalog's tools that the server now describes in another way. */
export const changedSince = (tools: Tool[], definitions: Fields[]): string[] =>
  tools
    .filter(
      ({ name, upstream }) =>
        upstream && definitions.some((now) => now.name === name && fingerprintOf(now) !== upstream),
    )
    .map(({ name }) => name);

/** Every page of the server's tools. */
export async function listTools(upstream: Upstream, envelope: Fields): Promise<Fields[]> {
  const signal = AbortSignal.timeout(LIST_TIMEOUT_MS);
  let tools: Fields[] = [];
  let cursor: unknown;
  for (let page = 0; page < BOUNDS.list_pages; page++) {
    const { result, error } = await upstream.request(
      { method: 'tools/list', params: { ...envelope, cursor } },
      { signal },
    );
    if (error?.code === CODES.unknown_method) return tools;
    if (error) throw new Error(`The MCP server did not list its tools: ${error.message}`);
    tools = tools.concat(recordsOf(result?.tools).map(rounded));
    cursor = result?.nextCursor ?? undefined;
    if (cursor === undefined) return tools;
  }
  throw new Error(`The MCP server's list of tools has more than ${BOUNDS.list_pages} pages.`);
}

/** The server's tools as it describes them now. */
export class Definitions {
  /** Whether the server has promised to tell of changes. If not, it is asked before every call. */
  announced = false;
  readonly #upstream: Upstream;
  #tools?: Promise<Fields[]>;

  constructor(upstream: Upstream) {
    this.#upstream = upstream;
    upstream.ontoolschanged = () => this.forget();
  }

  forget(): void {
    this.#tools = undefined;
  }

  /** The tool that a call names. A server that lists it twice, or not at all, shows another fingerprint. */
  async find(call: RpcRequest): Promise<{ definition?: Fields; fingerprint: string }> {
    this.#tools ??= listTools(this.#upstream, envelopeOf(call));
    let keep = false;
    try {
      const found = (await this.#tools).filter(({ name }) => name === call.params?.name);
      keep = this.announced;
      const [first = 'absent', ...others] = new Set(found.map(fingerprintOf));
      return { definition: found[0], fingerprint: others.length > 0 ? 'ambiguous' : first };
    } finally {
      if (!keep) this.forget();
    }
  }
}
