import { invalid, type Offer, type Offers, Problem } from '@permit/contracts';
import { bundledFor } from './bundled.ts';
import { announcingChanges, Changes, type List, listsIn } from './changes.ts';
import {
  isOffered,
  PROMPT_TOOL,
  promptIntent,
  promptOf,
  RESOURCE_TOOL,
  resourceIntent,
  resourceOf,
} from './content.ts';
import { foldersIn } from './filesystem.ts';
import type { Gatekeeper } from './gatekeeper.ts';
import { Lost } from './lost.ts';
import {
  CODES,
  type Exchange,
  type Fields,
  failure,
  fieldsOf,
  type Reply,
  type RpcRequest,
  recordsOf,
  uncached,
} from './messages.ts';
import { qualified } from './names.ts';
import { Refusal } from './refusal.ts';
import { Relay } from './relay.ts';
import { subscribe } from './subscription.ts';
import { Tools } from './tools.ts';
import type { Upstream } from './upstream.ts';

const JUDGED = ['name', 'arguments', 'uri', 'ref', 'type', 'task', 'taskId', 'notifications', 'resourceSubscriptions'];
const folded = (name: string): string => name.toUpperCase().toLowerCase();

/** Unknown fields pass, but a server that ignores letter case, as Go's parser does, would take `Name` for `name`. */
function refuseLookalikes({ params = {} }: RpcRequest): void {
  for (const field of [params, params.ref, params.notifications].flatMap((part) => Object.keys(fieldsOf(part)))) {
    const meant = JUDGED.find((name) => name !== field && folded(name) === folded(field));
    if (meant) throw invalid(`must be spelled ${meant}`, field);
  }
}

/** Answers each request that a client sends to one server. A method that is not named here goes nowhere. */
export class McpProxy {
  readonly upstream: Upstream;
  readonly changes: Changes;
  /** The lists whose changes a client that shook hands was promised. */
  announced: List[] = [];
  /** The server would let a client's roots replace the folders that it was started on. */
  keepsFolders = false;
  readonly #gatekeeper: Gatekeeper;
  readonly #relay: Relay;
  readonly #tools: Tools;

  constructor(gatekeeper: Gatekeeper, upstream: Upstream) {
    this.upstream = upstream;
    this.changes = new Changes(gatekeeper);
    this.#tools = new Tools(gatekeeper, upstream);
    this.#gatekeeper = gatekeeper;
    this.#relay = new Relay(gatekeeper, upstream);
  }

  /** Never rejects: whatever goes wrong is a refusal. */
  async answer(request: RpcRequest, exchange: Exchange): Promise<Reply> {
    try {
      const reply = await this.#route(request, exchange);
      return reply instanceof Refusal ? reply.replyTo(request) : uncached(reply);
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof Lost && request.method !== 'tools/call') return failure(CODES.internal, message);
      const isInvalid = error instanceof Problem && ['invalid_request', 'too_large'].includes(error.code);
      const text = isInvalid
        ? `invalid_arguments: Correct this and call again: ${message}`
        : `This request could not be checked, so it is refused. Tell the user, or try again later. ${message}`;
      return new Refusal(text).replyTo(request);
    }
  }

  async #route(request: RpcRequest, exchange: Exchange): Promise<Reply | Refusal> {
    refuseLookalikes(request);
    const { uri, name, ref } = request.params ?? {};
    const server = this.#gatekeeper.options.name;
    switch (request.method) {
      case 'initialize':
        return this.#initialize(request, exchange);
      case 'server/discover':
        return announcingChanges(await this.upstream.request(request, exchange));
      case 'ping':
      case 'logging/setLevel':
      case 'resources/unsubscribe':
        return this.upstream.request(request, exchange);
      case 'tools/list':
        return this.#list(request, exchange, 'tools', (tools, offers) => this.#tools.filter(tools, offers));
      case 'resources/list':
        return this.#listContent(request, exchange, 'resources', RESOURCE_TOOL, (item) => resourceOf(item.uri));
      case 'resources/templates/list':
        return this.#listContent(request, exchange, 'resourceTemplates', RESOURCE_TOOL, (item) =>
          resourceOf(item.uriTemplate),
        );
      case 'prompts/list':
        return this.#listContent(request, exchange, 'prompts', PROMPT_TOOL, (item) => promptOf(item.name));
      case 'tools/call':
        return this.#relay.run(request, await this.#tools.intentOf(request), exchange);
      case 'resources/read':
      case 'resources/subscribe':
        return this.#relay.run(request, resourceIntent(request, uri, server), exchange);
      case 'prompts/get':
        return this.#relay.run(request, promptIntent(request, name, server), exchange);
      case 'completion/complete': {
        const about = fieldsOf(ref);
        const intent =
          about.type === 'ref/prompt'
            ? promptIntent(request, about.name, server)
            : resourceIntent(request, about.uri, server);
        return this.#relay.run(request, intent, exchange);
      }
      case 'subscriptions/listen':
        return subscribe(request, exchange, {
          gatekeeper: this.#gatekeeper,
          upstream: this.upstream,
          changes: this.changes,
        });
      case 'tasks/get':
      case 'tasks/result':
      case 'tasks/update':
      case 'tasks/cancel':
        return this.#relay.follow(request, exchange);
      case 'tasks/list':
        return this.#relay.listBackground(request, exchange);
      default:
        return failure(CODES.unknown_method, 'Permit Ledger does not know this method, so it does not pass it on.');
    }
  }

  async #initialize(request: RpcRequest, exchange: Exchange): Promise<Reply> {
    const reply = await this.upstream.request(request, exchange);
    const { capabilities, serverInfo } = reply.result ?? {};
    this.#tools.definitions.announced = fieldsOf(fieldsOf(capabilities).tools).listChanged === true;
    this.keepsFolders ||=
      bundledFor(serverInfo) === 'filesystem' && foldersIn(this.#gatekeeper.options.server.command).length > 0;
    this.announced = listsIn(reply);
    return announcingChanges(reply);
  }

  async #list(
    request: RpcRequest,
    exchange: Exchange,
    field: string,
    filter: (items: Fields[], offers: Offers) => Fields[],
  ): Promise<Reply> {
    const [{ result, error }, offers] = await Promise.all([
      this.upstream.request(request, exchange),
      this.changes.offers(),
    ]);
    return result ? { result: { ...result, [field]: filter(recordsOf(result[field]), offers) } } : { error };
  }

  #listContent(
    request: RpcRequest,
    exchange: Exchange,
    field: string,
    tool: string,
    targetOf: (item: Fields) => string,
  ): Promise<Reply> {
    return this.#list(request, exchange, field, (items, offers) => {
      const offer: Offer | undefined = offers.items.find(
        (item) => item.tool === qualified(this.#gatekeeper.options.name, tool),
      );
      return items.filter((item) => offer && isOffered(offer, () => targetOf(item)));
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.#relay.abandon(), this.upstream.close()]);
  }
}
