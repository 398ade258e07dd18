import { type Call, invalid, isRecord, type Offer, type Offers, ToolName } from '@permit/contracts';
import { Definitions, fingerprintOf } from './definitions.ts';
import type { Gatekeeper } from './gatekeeper.ts';
import { type Fields, type RpcRequest, withParams } from './messages.ts';
import { holdsLargeInteger } from './numbers.ts';
import type { Intent } from './relay.ts';
import type { Upstream } from './upstream.ts';

const summaryOf = ({ items }: Offers): string => JSON.stringify(items.map(({ tool }) => tool).sort());

/** Which of the server's tools a client is shown, and how a call to one is put to the ledger. */
export class Tools {
  readonly definitions: Definitions;
  readonly #gatekeeper: Gatekeeper;
  /** Each tool as it was shown, and the cards that named it then. */
  readonly #shown = new Map<unknown, { fingerprint: string; cards: string[] }>();
  #listed?: string;

  constructor(gatekeeper: Gatekeeper, upstream: Upstream) {
    this.#gatekeeper = gatekeeper;
    this.definitions = new Definitions(upstream);
  }

  /** Until its first call, the ledger has no fingerprint of a tool from a catalog that was written by hand. */
  #isCurrent({ tool, upstreams, cards }: Offer, fingerprint: string): boolean {
    if (upstreams) return upstreams.includes(fingerprint);
    const shown = this.#shown.get(tool);
    return !shown || shown.fingerprint === fingerprint || cards.some((card) => !shown.cards.includes(card));
  }

  /** A tool that changed is left out, since its new description is itself a way to steer the model. */
  filter(tools: Fields[], offers: Offers): Fields[] {
    const { warn } = this.#gatekeeper.options;
    this.definitions.forget();
    this.#listed = summaryOf(offers);
    return tools.filter((tool) => {
      const offer = offers.items.find((item) => item.tool === tool.name);
      if (!offer) return false;
      const fingerprint = fingerprintOf(tool);
      const current = this.#isCurrent(offer, fingerprint);
      if (current) this.#shown.set(tool.name, { fingerprint, cards: offer.cards });
      else warn(`${offer.tool} is not listed: the server has changed it since its card was granted.`);
      return current;
    });
  }

  /** Whether cards have given or taken a tool since the client last heard. */
  async haveChanged(): Promise<boolean> {
    if (this.#listed === undefined) return false;
    const [before, now] = [this.#listed, summaryOf(await this.#gatekeeper.offers())];
    this.#listed = now;
    return before !== now;
  }

  async intentOf(request: RpcRequest): Promise<Intent> {
    const { name, arguments: given } = request.params ?? {};
    const args = given ?? {};
    if (!isRecord(args)) throw invalid('must be an object', 'arguments');
    if (holdsLargeInteger(args)) throw invalid('a number is too large to be exact: write it as a string', 'arguments');
    // No card can name such a tool. `a@1` must not be taken for a version of `a`.
    const tool = ToolName.safeParse(name).data ?? 'tools/call';
    const { definition, fingerprint } = await this.definitions.find(request);
    const call: Call = { tool, args, upstream: fingerprint };
    if ((this.#shown.get(tool)?.fingerprint ?? fingerprint) !== fingerprint) {
      const offer = (await this.#gatekeeper.offers()).items.find((item) => item.tool === tool);
      if (offer && !offer.upstreams && !this.#isCurrent(offer, fingerprint)) call.definition = 'changed';
    }
    const rewrite = (judged: Call): RpcRequest =>
      given === undefined && Object.keys(judged.args ?? {}).length === 0
        ? request
        : withParams(request, { arguments: judged.args });
    return { call, rewrite, schema: definition?.inputSchema };
  }
}
