import type { Tool } from '@permit/contracts';
import { type Fingerprints, fingerprintsOf, hasFingerprint } from './fingerprint.ts';
import { BOUNDS, CODES, envelopeOf, type Fields, PATIENCE, type RpcRequest, recordsOf } from './messages.ts';
import { ledgerName } from './names.ts';
import { rounded } from './numbers.ts';
import type { Upstream } from './upstream.ts';

/** The names of the catalog's tools that the server now describes in another way. */
export function changedSince(tools: Tool[], definitions: Fields[], server?: string): string[] {
  const listed = new Map(definitions.toReversed().map((now) => [ledgerName(server, now.name)?.normalize(), now]));
  const hasChanged = ({ name, upstream }: Tool): boolean => {
    const now = listed.get(name.normalize());
    return upstream !== undefined && now !== undefined && !hasFingerprint(fingerprintsOf(now), [upstream]);
  };
  return tools.filter(hasChanged).map(({ name }) => name);
}

/** Every page of the server's tools. */
export async function listTools(upstream: Upstream, envelope: Fields): Promise<Fields[]> {
  const signal = AbortSignal.timeout(PATIENCE.reply_ms);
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
  readonly #fingerprints = new WeakMap<Fields, Fingerprints>();
  #tools?: Promise<Fields[]>;

  constructor(upstream: Upstream) {
    this.#upstream = upstream;
    upstream.ontoolschanged = () => this.forget();
  }

  forget(): void {
    this.#tools = undefined;
  }

  #fingerprintsOf(definition: Fields): Fingerprints {
    const fingerprints = this.#fingerprints.get(definition) ?? fingerprintsOf(definition);
    this.#fingerprints.set(definition, fingerprints);
    return fingerprints;
  }

  /** The tool that a call names. A server that lists it twice, or not at all, shows another fingerprint. */
  async find(call: RpcRequest): Promise<{ definition?: Fields; fingerprints: Fingerprints }> {
    this.#tools ??= listTools(this.#upstream, envelopeOf(call));
    let keep = false;
    try {
      const found = (await this.#tools).filter(({ name }) => name === call.params?.name);
      keep = this.announced;
      const [first, ...others] = found.map((definition) => this.#fingerprintsOf(definition));
      const word = first ? 'ambiguous' : 'absent';
      const isOne = first && others.every(({ meaning }) => meaning === first.meaning);
      return { definition: found[0], fingerprints: isOne ? first : { meaning: word, exact: word } };
    } finally {
      if (!keep) this.forget();
    }
  }
}
