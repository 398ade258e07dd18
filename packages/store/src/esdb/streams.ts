import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type BinaryEventType,
  binaryEvent,
  type Credentials,
  type EventData,
  EventStoreDBClient,
  jsonEvent,
  NotLeaderError,
  type ReadStreamOptions,
  type RecordedEvent,
  StreamDeletedError,
  StreamNotFoundError,
  WrongExpectedVersionError,
} from '@eventstore/db-client';

/** The server gives a write up after two seconds. */
const REPLY_MS = 4000;
const MOST_IN_FLIGHT = 32;
/** Any credentials keep an append off the client's batch path, where a lost reply hangs. */
const NO_CREDENTIALS: Credentials = { username: '', password: '' };

type Action<T> = (client: EventStoreDBClient, onSilence: (stop: () => void) => void) => Promise<T>;
export type Recorded = RecordedEvent<BinaryEventType>;

/** The stream was deleted for good, and its name cannot be used again. */
export class Tombstoned extends Error {}
class Silence extends Error {}

/** Its id is random: the server takes an id that it has seen for a repeat, and compares no payload. */
export const eventOf = (type: string, data: string | Uint8Array, metadata?: Record<string, unknown>): EventData =>
  binaryEvent({ type, data: Buffer.from(data), metadata });

export const textOf = ({ data }: Recorded): string => Buffer.from(data).toString();

/** Does `work` for each item, with a bound on the requests in flight. */
export async function inGroups<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += MOST_IN_FLIGHT) {
    results.push(...(await Promise.all(items.slice(start, start + MOST_IN_FLIGHT).map(work))));
  }
  return results;
}

/** The client prints its connection string when it dislikes an option, so it is given one with no password. */
function parseUrl(url: string): { address: string; credentials?: Credentials; prefix: string } {
  const [, scheme, login, hosts, query] = /^(.*?:\/\/)(?:(.*)@)?([^?]*)\??(.*)$/s.exec(url) as RegExpExecArray;
  const options = query?.split('&').filter(Boolean) ?? [];
  const prefix = options.find((option) => option.startsWith('prefix='))?.slice('prefix='.length) ?? 'permit';
  if (!/^\w{1,64}$/.test(prefix)) throw new Error('its prefix may hold only letters, digits and "_"');
  if (options.some((option) => /^password=/i.test(option))) throw new Error('a password goes before the "@"');
  const kept = options.filter((option) => !option.startsWith('prefix='));
  const [username = '', ...password] = login?.split(':').map(decodeURIComponent) ?? [];
  return {
    // Of a repeated option the last counts.
    address: `${scheme?.replace('kurrentdb', 'esdb')}${hosts}?${[...kept, 'nodePreference=leader', 'throwOnAppendFailure=true'].join('&')}`,
    credentials: login === undefined ? undefined : { username, password: password.join(':') },
    prefix,
  };
}

/** The few calls that we make, each to the leader and each with a deadline that holds. */
export class Streams {
  /** What every stream's name begins with. */
  readonly prefix: string;
  readonly #address: string;
  readonly #credentials?: Credentials;
  #client?: EventStoreDBClient;
  #closed = false;

  constructor(url: string) {
    try {
      ({ address: this.#address, credentials: this.#credentials, prefix: this.prefix } = parseUrl(url));
      this.#client = this.#newClient();
    } catch (error) {
      throw new Error(`The store's URL cannot be used: ${(error as Error).message}`);
    }
  }

  #newClient(): EventStoreDBClient {
    const client = EventStoreDBClient.connectionString(this.#address);
    if (this.#credentials) return client;
    // `NO_CREDENTIALS` would go out as an empty login, which a server refuses before it looks at a client certificate.
    const inside = client as unknown as { callArguments(options: object, more?: object): unknown };
    const { callArguments } = inside;
    inside.callArguments = (options, more) => callArguments({ ...options, credentials: undefined }, more);
    return client;
  }

  async #call<T>(action: Action<T>, redirected = false): Promise<T> {
    // After a failure the client closes its channel between two microtasks. An append begun there ends the process.
    await nextTurn();
    if (this.#closed) throw new Error('This store is closed.');
    this.#client ??= this.#newClient();
    const client = this.#client;
    let timer: NodeJS.Timeout | undefined;
    let stop = (): void => {};
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Silence(`no answer within ${REPLY_MS / 1000} seconds`)), REPLY_MS);
    });
    try {
      const answer = action(client, (given) => {
        stop = given;
      });
      return await Promise.race([answer, silence]);
    } catch (error) {
      // A follower did nothing, and the client now knows the leader.
      if (error instanceof NotLeaderError && !redirected) return this.#call(action, true);
      if (error instanceof Silence) {
        stop();
        // Left alone, the client would keep a dead connection for twenty seconds more.
        void this.#drop(client);
      }
      const message = `EventStoreDB at ${this.#address.replace(/^.*?\/\/|\?.*/g, '')}: ${(error as Error).message}`;
      throw error instanceof StreamDeletedError ? new Tombstoned(message) : new Error(message);
    } finally {
      clearTimeout(timer);
    }
  }

  async #drop(client?: EventStoreDBClient): Promise<void> {
    if (!client || client !== this.#client) return;
    this.#client = undefined;
    // `dispose` leaves the connection open, and makes a read in progress look complete.
    const inside = client as unknown as { getChannel(): Promise<{ close(): void }> };
    const channel = await inside.getChannel().catch(() => undefined);
    await nextTurn();
    channel?.close();
  }

  /** Gives the revision of the last event written, or nothing if the stream was not at `expected`. */
  append(stream: string, events: EventData[], expected: number | 'any'): Promise<number | undefined> {
    return this.#call(async (client) => {
      try {
        const { nextExpectedRevision } = await client.appendToStream(stream, events, {
          expectedRevision: expected === 'any' ? expected : expected < 0 ? 'no_stream' : BigInt(expected),
          credentials: this.#credentials ?? NO_CREDENTIALS,
          requiresLeader: true,
          deadline: REPLY_MS + 100,
        });
        return Number(nextExpectedRevision);
      } catch (error) {
        if (error instanceof WrongExpectedVersionError) return undefined;
        throw error;
      }
    });
  }

  #read(stream: string, options: ReadStreamOptions): Promise<Recorded[]> {
    return this.#call(async (client, onSilence) => {
      const reading = client.readStream(stream, { ...options, credentials: this.#credentials, requiresLeader: true });
      // It may fail once more after the loop has ended.
      reading.on('error', () => {});
      onSilence(() => void reading.cancel().catch(() => {}));
      const events: Recorded[] = [];
      try {
        for await (const { event } of reading) if (event) events.push(event as Recorded);
      } catch (error) {
        if (!(error instanceof StreamNotFoundError)) throw error;
      }
      return events;
    });
  }

  /** The visible events from `revision` on. A stream that is missing or soft-deleted has none. */
  forwards(stream: string, revision: number, count: number): Promise<Recorded[]> {
    return this.#read(stream, { fromRevision: BigInt(revision), maxCount: count });
  }

  async *all(stream: string, from = 0): AsyncGenerator<Recorded> {
    for (let next = from; ; ) {
      const page = await this.forwards(stream, next, 500);
      yield* page;
      if (page.length < 500) return;
      next = Number(page.at(-1)?.revision) + 1;
    }
  }

  async last(stream: string): Promise<Recorded | undefined> {
    return (await this.#read(stream, { direction: 'backwards', fromRevision: 'end', maxCount: 1 }))[0];
  }

  /** Whether the stream's metadata hides events. A soft delete is one such rule. */
  async hidesEvents(stream: string): Promise<boolean> {
    const rules = ((await this.last(`$$${stream}`))?.data ?? {}) as unknown as Record<string, number>;
    return ['$tb', '$maxAge', '$maxCount'].some((rule) => Number(rules[rule]) > 0);
  }

  /** Lets the next scavenge remove old events. The stream's other metadata, such as its ACL, stays. */
  async hide(stream: string, rule: { $maxCount: number } | { $tb: number }): Promise<void> {
    const current = await this.last(`$$${stream}`);
    const data = { ...(current?.data as object | undefined), ...rule };
    await this.append(`$$${stream}`, [jsonEvent({ type: '$metadata', data })], 'any');
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#drop(this.#client);
  }
}
