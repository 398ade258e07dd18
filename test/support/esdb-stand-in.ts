// A stand-in for EventStoreDB, in memory, that the real client talks to over gRPC. It follows the documented rules
// for expected revisions, repeated ids, the size of an append, reserved names, logins, stream metadata, deletion and followers. It is not
// the server: it has no disk, no cluster, no ACLs and no subscriptions.

import { createRequire } from 'node:module';
import { promisify } from 'node:util';

const load = createRequire(createRequire(import.meta.url).resolve('@eventstore/db-client'));
const grpc = load('@grpc/grpc-js');
const { StreamsService } = load('../generated/streams_grpc_pb');
const { AppendResp, DeleteResp, ReadResp, TombstoneResp } = load('../generated/streams_pb');
const { Empty, UUID } = load('../generated/shared_pb');
const { parseUUID } = load('../dist/utils');

const MOST_APPEND_BYTES = 1024 * 1024;
/** The `$tb` of a soft delete is the largest 64-bit integer. */
const DELETED = 2 ** 63;

function refusal(code, exception, details = {}) {
  const metadata = new grpc.Metadata();
  for (const [name, value] of Object.entries({ exception, ...details })) metadata.set(name, String(value));
  return Object.assign(new Error(exception), { code, details: exception, metadata });
}

const nameIn = (options) => Buffer.from(options.getStreamIdentifier().getStreamName()).toString();

function expectedIn(options) {
  if (options.hasRevision()) return Number(options.getRevision());
  return options.hasNoStream() ? -1 : 'any';
}

function readResponse(identifier, { id, revision, type, contentType, data, custom, at_ms }) {
  const event = new ReadResp.ReadEvent.RecordedEvent()
    .setId(new UUID().setString(id))
    .setStreamIdentifier(identifier)
    .setStreamRevision(String(revision))
    .setData(data)
    .setCustomMetadata(custom);
  event.getMetadataMap().set('type', type).set('content-type', contentType).set('created', `${at_ms}0000`);
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event).setNoPosition(new Empty()));
}

export class EsdbStandIn {
  /** By name, the events by revision. A scavenge leaves holes. */
  streams = new Map();
  /** Set to another stand-in to make this one its follower, which lags for ever. */
  leader = undefined;
  /** Runs as each append arrives. */
  beforeAppend = undefined;
  requests = { read: 0, append: 0 };
  port = 0;
  #tombstones = new Set();
  #server;
  #secure;

  /** With `{ key, cert, login }` it speaks TLS and wants `login`, as `name:password`. With no login, it wants that certificate of its clients. */
  constructor(secure) {
    this.#secure = secure;
  }

  /** After a stop, it comes back on the same port with the same events. */
  async start() {
    const unary = (serve) => (call, reply) => this.#answer(call, reply, () => serve(call.request.getOptions()));
    this.#server = new grpc.Server();
    this.#server.addService(StreamsService, {
      read: (call) =>
        this.#answer(
          call,
          (error) => (error ? call.emit('error', error) : call.end()),
          () => this.#read(call),
        ),
      append: (call, reply) => {
        const parts = [];
        call.on('data', (part) => parts.push(part));
        call.on('end', () => call.cancelled || this.#answer(call, reply, () => this.#append(parts)));
      },
      delete: unary((options) => {
        this.#setRules(nameIn(options), { $tb: DELETED });
        return new DeleteResp();
      }),
      tombstone: unary((options) => {
        this.#tombstones.add(nameIn(options));
        return new TombstoneResp();
      }),
    });
    const { key, cert, login } = this.#secure ?? {};
    const credentials = key
      ? grpc.ServerCredentials.createSsl(login ? null : cert, [{ private_key: key, cert_chain: cert }], !login)
      : grpc.ServerCredentials.createInsecure();
    this.port = await promisify(this.#server.bindAsync).call(this.#server, `127.0.0.1:${this.port}`, credentials);
    return this;
  }

  stop() {
    this.#server.forceShutdown();
  }

  /** Removes what metadata hides, but for the last event of each stream. */
  scavenge() {
    for (const [name, events] of this.streams) {
      const visible = new Set(this.#visible(name));
      for (const event of events.slice(0, -1)) if (event && !visible.has(event)) events[event.revision] = undefined;
    }
  }

  #answer(call, reply, serve) {
    try {
      // A login is judged first, so a wrong one is refused whatever certificate comes with it.
      const login = this.#secure?.login && `Basic ${Buffer.from(this.#secure.login).toString('base64')}`;
      if (this.#secure && call.metadata.get('authorization')[0] !== login) {
        throw refusal(grpc.status.UNAUTHENTICATED, 'access-denied');
      }
      if (this.leader && call.metadata.get('requires-leader')[0] === 'true') {
        const leader = { 'leader-endpoint-host': '127.0.0.1', 'leader-endpoint-port': this.leader.port };
        throw refusal(grpc.status.NOT_FOUND, 'not-leader', leader);
      }
      reply(null, serve());
    } catch (error) {
      reply(error);
    }
  }

  #events(name) {
    if (this.#tombstones.has(name)) {
      throw refusal(grpc.status.FAILED_PRECONDITION, 'stream-deleted', { 'stream-name': name });
    }
    return this.streams.get(name) ?? [];
  }

  #rules(name) {
    const last = this.streams.get(`$$${name}`)?.at(-1);
    return last ? JSON.parse(Buffer.from(last.data).toString()) : {};
  }

  #setRules(name, rules) {
    const data = Buffer.from(JSON.stringify({ ...this.#rules(name), ...rules }));
    const event = { id: crypto.randomUUID(), type: '$metadata', contentType: 'application/json', data, custom: '' };
    this.#write(`$$${name}`, [event]);
  }

  #visible(name, from = 0, to = Number.POSITIVE_INFINITY) {
    const events = this.streams.get(name) ?? [];
    const { $tb = 0, $maxCount = events.length, $maxAge = Number.POSITIVE_INFINITY } = this.#rules(name);
    const first = Math.max(from, $tb, events.length - $maxCount);
    return events.slice(first, to).filter((event) => event && Date.now() - event.at_ms <= $maxAge * 1000);
  }

  #write(name, proposed) {
    const events = this.#events(name);
    for (const event of proposed) events.push({ ...event, revision: events.length, at_ms: Date.now() });
    this.streams.set(name, events);
  }

  #read(call) {
    this.requests.read++;
    const options = call.request.getOptions();
    const start = options.getStream();
    const [name, identifier, count] = [nameIn(start), start.getStreamIdentifier(), Number(options.getCount())];
    const { length } = this.#events(name);
    if (length === 0 || this.#rules(name).$tb >= DELETED) {
      call.write(new ReadResp().setStreamNotFound(new ReadResp.StreamNotFound().setStreamIdentifier(identifier)));
      return;
    }
    const from = start.hasEnd() ? length - 1 : Number(start.getRevision());
    const page =
      options.getReadDirection() === 0
        ? this.#visible(name, from).slice(0, count)
        : this.#visible(name, from + 1 - count, from + 1).reverse();
    for (const event of page) call.write(readResponse(identifier, event));
  }

  #append([header, ...parts]) {
    this.requests.append++;
    this.beforeAppend?.();
    const [name, expected] = [nameIn(header.getOptions()), expectedIn(header.getOptions())];
    if (/^\$[^$]/.test(name)) throw refusal(grpc.status.PERMISSION_DENIED, 'access-denied');
    const proposed = parts.map((part) => {
      const message = part.getProposedMessage();
      const [type, contentType] = ['type', 'content-type'].map((key) => message.getMetadataMap().get(key));
      const [data, custom] = [message.getData_asU8(), message.getCustomMetadata_asU8()];
      return { id: parseUUID(message.getId()), type, contentType, data, custom };
    });
    const size = proposed.reduce(
      (sum, { type, data, custom }) => sum + data.length + custom.length + 2 * type.length,
      0,
    );
    if (size > MOST_APPEND_BYTES) {
      const most = { 'maximum-append-size': MOST_APPEND_BYTES };
      throw refusal(grpc.status.INVALID_ARGUMENT, 'maximum-append-size-exceeded', most);
    }

    const events = this.#events(name);
    const last = events.length - 1;
    const success = (revision) =>
      new AppendResp().setSuccess(
        new AppendResp.Success().setCurrentRevision(String(revision)).setNoPosition(new Empty()),
      );
    const softDeleted = this.#rules(name).$tb >= DELETED;
    if (expected === 'any' || expected === last || (softDeleted && expected === -1)) {
      if (softDeleted) this.#setRules(name, { $tb: last + 1 });
      this.#write(name, proposed);
      return success(last + proposed.length);
    }
    // Only ids are compared, never payloads.
    if (proposed.every(({ id }, index) => events[expected + 1 + index]?.id === id)) {
      return success(expected + proposed.length);
    }
    const wrong = new AppendResp.WrongExpectedVersion();
    if (last < 0) wrong.setCurrentNoStream(new Empty());
    else wrong.setCurrentRevision(String(last));
    return new AppendResp().setWrongExpectedVersion(wrong);
  }
}
