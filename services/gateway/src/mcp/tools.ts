import { type Call, invalid, isRecord, type Offer, type Offers, type Tool } from '@permit/contracts';
import { Definitions } from './definitions.ts';
import { type Fingerprints, fingerprintsOf, hasFingerprint } from './fingerprint.ts';
import type { Gatekeeper } from './gatekeeper.ts';
import { translateGit } from './git.ts';
import { type Fields, type RpcRequest, withParams } from './messages.ts';
import { ledgerName, qualified } from './names.ts';
import { holdsLargeInteger } from './numbers.ts';
import type { Intent } from './relay.ts';
import type { Upstream } from './upstream.ts';

const offerFor = ({ items }: Offers, name?: string): Offer | undefined =>
  items.find(({ tool }) => tool.normalize() === name?.normalize());

/** Which of the server's tools a client is shown, and how a call to one is put to the ledger. */
export class Tools {
  readonly definitions: Definitions;
  readonly #gatekeeper: Gatekeeper;
  /** Each tool as it was shown, and the cards that named it then. */
  readonly #shown = new Map<string, { meaning: string; cards: string[] }>();
  /** Tools for which no card holds an exact fingerprint. No card will come to hold one. */
  readonly #byMeaning = new Set<string>();

  constructor(gatekeeper: Gatekeeper, upstream: Upstream) {
    this.#gatekeeper = gatekeeper;
    this.definitions = new Definitions(upstream);
  }

  /** Until its first call, the ledger has no fingerprint of a tool from a catalog that was written by hand. */
  #isCurrent(name: string, { upstreams, cards }: Offer, now: Fingerprints): boolean {
    if (upstreams) return hasFingerprint(now, upstreams);
    const shown = this.#shown.get(name);
    return !shown || shown.meaning === now.meaning || cards.some((card) => !shown.cards.includes(card));
  }

  /** A tool that changed is left out, since its new description is itself a way to steer the model. */
  filter(tools: Fields[], offers: Offers): Fields[] {
    const { warn, name: server } = this.#gatekeeper.options;
    this.definitions.forget();
    return tools.filter((tool) => {
      const name = ledgerName(server, tool.name);
      const offer = offerFor(offers, name);
      if (!name || !offer) return false;
      try {
        const now = fingerprintsOf(tool);
        if (!this.#isCurrent(name, offer, now)) throw new Error('the server has changed it since its card was granted');
        this.#shown.set(name, { meaning: now.meaning, cards: offer.cards });
        return true;
      } catch (error) {
        warn(`${name} is not listed: ${(error as Error).message}.`);
        return false;
      }
    });
  }

  /** The kind of fingerprint that the ledger has of this tool. */
  async #upstreamOf(name: string, tool: Tool | undefined, { meaning, exact }: Fingerprints): Promise<string> {
    if (!tool || this.#byMeaning.has(name)) return meaning;
    if (tool.upstream !== undefined) return tool.upstream === exact ? exact : meaning;
    const offer = offerFor(await this.#gatekeeper.offers(), name);
    const pinned = offer?.pinned ?? offer?.upstreams ?? [];
    if (pinned.every((one) => one === meaning)) this.#byMeaning.add(name);
    return pinned.includes(exact) ? exact : meaning;
  }

  async intentOf(request: RpcRequest): Promise<Intent> {
    const { options } = this.#gatekeeper;
    const { name: asked, arguments: given } = request.params ?? {};
    const args = given ?? {};
    if (!isRecord(args)) throw invalid('must be an object', 'arguments');
    if (holdsLargeInteger(args)) throw invalid('a number is too large to be exact: write it as a string', 'arguments');
    const name = ledgerName(options.name, asked) ?? qualified(options.name, 'tools/call');
    const [{ definition, fingerprints }, tool] = await Promise.all([
      this.definitions.find(request),
      this.#gatekeeper.catalogTool(name),
    ]);
    const git = translateGit(asked, args, tool, options.cwd);
    const upstream = await this.#upstreamOf(name, tool, fingerprints);
    const call: Call = { tool: name, args: git?.args ?? args, cwd: git?.cwd, upstream };
    if ((this.#shown.get(name) ?? fingerprints).meaning !== fingerprints.meaning) {
      const offer = offerFor(await this.#gatekeeper.offers(), name);
      if (offer && !offer.upstreams && !this.#isCurrent(name, offer, fingerprints)) call.definition = 'changed';
    }
    const rewrite = ({ args: judged = {} }: Call): RpcRequest =>
      given === undefined && Object.keys(judged).length === 0
        ? request
        : withParams(request, { arguments: git ? git.restore(judged) : judged });
    const isUnchanged = async (): Promise<boolean> =>
      (await this.definitions.find(request)).fingerprints.meaning === fingerprints.meaning;
    return { call, rewrite, isUnchanged, schema: definition?.inputSchema };
  }
}
