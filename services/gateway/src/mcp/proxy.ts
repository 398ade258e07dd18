import { SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import { invalid, type Offer, type Offers, Problem } from '@permit/contracts';
import {
  isOffered,
  PROMPT_TOOL,
  promptIntent,
  promptOf,
  RESOURCE_TOOL,
  resourceIntent,
  resourceOf,
} from './content.ts';
import { foldersIn, isFilesystemServer } from './filesystem.ts';
import type { Gatekeeper } from './gatekeeper.ts';
import {
  CODES,
  type Exchange,
  type Fields,
  failure,
  fieldsOf,
  isStateless,
  type Reply,
  type RpcRequest,
  recordsOf,
  resultFor,
  withParams,
} from './messages.ts';
import { Refusal } from './refusal.ts';
import { Relay } from './relay.ts';
import { Tools } from './tools.ts';
import { Lost, type Upstream } from './upstream.ts';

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
  readonly tools: Tools;
  /** The server would let a client's roots replace the folders that it was started on. */
  keepsFolders = false;
  readonly #gatekeeper: Gatekeeper;
  readonly #relay: Relay;

  constructor(gatekeeper: Gatekeeper, upstream: Upstream) {
    this.upstream = upstream;
    this.tools = new Tools(gatekeeper, upstream);
    this.#gatekeeper = gatekeeper;
    this.#relay = new Relay(gatekeeper, upstream);
  }

  /** Never rejects: whatever goes wrong is a refusal. */
  async answer(request: RpcRequest, exchange: Exchange): Promise<Reply> {
    try {
      const reply = await this.#route(request, exchange);
      return reply instanceof Refusal ? reply.replyTo(request) : reply;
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
    switch (request.method) {
      case 'initialize':
        return this.#initialize(request, exchange);
      case 'server/discover':
      case 'ping':
      case 'logging/setLevel':
      case 'resources/unsubscribe':
        return this.upstream.request(request, exchange);
      case 'tools/list':
        return this.#list(request, exchange, 'tools', (tools, offers) => this.tools.filter(tools, offers));
      case 'resources/list':
        return this.#listContent(request, exchange, 'resources', RESOURCE_TOOL, (item) => resourceOf(item.uri));
      case 'resources/templates/list':
        return this.#listContent(request, exchange, 'resourceTemplates', RESOURCE_TOOL, (item) =>
          resourceOf(item.uriTemplate),
        );
      case 'prompts/list':
        return this.#listContent(request, exchange, 'prompts', PROMPT_TOOL, (item) => promptOf(item.name));
      case 'tools/call':
        return this.#relay.run(request, await this.tools.intentOf(request), exchange);
      case 'resources/read':
      case 'resources/subscribe':
        return this.#relay.run(request, resourceIntent(request, uri), exchange);
      case 'prompts/get':
        return this.#relay.run(request, promptIntent(request, name), exchange);
      case 'completion/complete': {
        const about = fieldsOf(ref);
        const intent =
          about.type === 'ref/prompt' ? promptIntent(request, about.name) : resourceIntent(request, about.uri);
        return this.#relay.run(request, intent, exchange);
      }
      case 'subscriptions/listen':
        return this.#listen(request, exchange);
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
    this.tools.definitions.announced = fieldsOf(fieldsOf(capabilities).tools).listChanged === true;
    this.keepsFolders ||= isFilesystemServer(serverInfo) && foldersIn(this.#gatekeeper.options.command).length > 0;
    return reply;
  }

  async #list(
    request: RpcRequest,
    exchange: Exchange,
    field: string,
    filter: (items: Fields[], offers: Offers) => Fields[],
  ): Promise<Reply> {
    const [{ result, error }, offers] = await Promise.all([
      this.upstream.request(request, exchange),
      this.#gatekeeper.offers(),
    ]);
    if (!result) return { error };
    const all = recordsOf(result[field]);
    const shown = filter(all, offers);
    // What was cut down for one subject must not be cached for another, or outlast a grant.
    const caching = isStateless(request) && shown.length < all.length && { ttlMs: 0, cacheScope: 'private' };
    return { result: { ...result, [field]: shown, ...caching } };
  }

  #listContent(
    request: RpcRequest,
    exchange: Exchange,
    field: string,
    tool: string,
    targetOf: (item: Fields) => string,
  ): Promise<Reply> {
    return this.#list(request, exchange, field, (items, offers) => {
      const offer: Offer | undefined = offers.items.find((item) => item.tool === tool);
      return items.filter((item) => offer && isOffered(offer, () => targetOf(item)));
    });
  }

  /** The server is asked to watch only the resources that may be read. It tells the client which those are. */
  async #listen(request: RpcRequest, exchange: Exchange): Promise<Reply> {
    const notifications = { ...fieldsOf(request.params?.notifications) };
    if (notifications.resourceSubscriptions !== undefined) {
      const allowed: unknown[] = [];
      for (const uri of [notifications.resourceSubscriptions].flat()) {
        exchange.signal.throwIfAborted();
        const asked = await this.#gatekeeper.ask(resourceIntent(request, uri).call);
        if (asked instanceof Refusal) continue;
        await this.#gatekeeper.report(asked, { status: 'succeeded' });
        allowed.push(uri);
      }
      notifications.resourceSubscriptions = allowed;
    }
    const { result, error } = await this.upstream.request(withParams(request, { notifications }), exchange);
    const _meta = { ...fieldsOf(result?._meta), [SUBSCRIPTION_ID_META_KEY]: exchange.id };
    return error ? { error } : resultFor(request, { ...result, _meta });
  }

  async close(): Promise<void> {
    await Promise.all([this.#relay.abandon(), this.upstream.close()]);
  }
}
