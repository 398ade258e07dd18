import { Ledger } from '@permit/ledger';
import { Reconciler } from '@permit/reconciler';
import { MemoryStore } from '@permit/store';
import { faultyStore } from './faulty-store.ts';
import { randomOf, Scheduler } from './scheduler.ts';

const EPOCH_MS = Date.parse('2027-03-01T12:00:00Z');
const VERDICTS = [...Array(12).fill('allowed'), 'forbidden', 'unverified', 'throws'];

/** Several real nodes on one store, each with its own clock and its own unreliable way there. */
export class World {
  scheduler = new Scheduler();
  store = new MemoryStore();
  nodes = [];
  /** By tenant, the first event that nodes can still read. */
  firsts = new Map();
  /** What every clock is ahead by. */
  skipped_ms = 0;
  /** What the owner said, by the digest of the attempt that it was asked about. */
  owners = new Map();
  #closing = [];
  #ids = 0;

  /** With a `folder`, the nodes share a history file there, as processes on one machine do. */
  constructor(seed, keyring, folder, snapshots) {
    this.snapshots = snapshots;
    this.random = randomOf(seed);
    this.faults = { odds: this.random.pick([0, 0.03, 0.1, 0.3]), seen: new Set() };
    this.keyring = keyring;
    this.folder = folder;
    for (let count = 2 + this.random.below(2); count > 0; count--) this.nodes.push(this.#start(0));
  }

  #start(skew_ms) {
    const node = { skew_ms, dead: false };
    const runtime = {
      now: () => EPOCH_MS + this.scheduler.now_ms + this.skipped_ms + node.skew_ms,
      sleep: (ms) => this.scheduler.sleep(ms),
      randomId: () => `id-${++this.#ids}`,
    };
    node.ledger = Ledger.inMemory({
      store: faultyStore(this, node),
      keyring: this.keyring,
      folder: this.folder,
      runtime,
      snapshots: this.snapshots,
      askOwners: (_, { facts }) => this.#askOwner(facts.attempt),
    });
    return node;
  }

  /** A stand-in for an owner. Anything may happen while it thinks, and it thinks afresh about each attempt. */
  async #askOwner(attempt) {
    const { below, pick } = this.random;
    await this.scheduler.sleep(below(30));
    if (!this.owners.has(attempt)) this.owners.set(attempt, pick(VERDICTS));
    if (this.owners.get(attempt) === 'throws') throw new Error('The owner broke.');
    return this.owners.get(attempt);
  }

  /** Its appends that are on their way may still land. Its answers reach nobody. */
  crash(node) {
    node.dead = true;
    this.faults.seen.add('crash');
    this.#closing.push(node.ledger.close());
    this.nodes[this.nodes.indexOf(node)] = this.#start(node.skew_ms);
  }

  /** Sends a request to any node. Gives nothing if the request or its answer is lost, or is an error. */
  async send(tenant, request) {
    await this.scheduler.sleep(this.random.chance(this.faults.odds) ? this.random.below(300) : this.random.below(3));
    const node = this.random.pick(this.nodes);
    const answer = await request(node.ledger.local(tenant), node).catch((error) => {
      if (![400, 404, 409, 503].includes(error.status) || error.code === 'ledger_damaged') throw error;
      // Only the faults that were made here may keep a node from recording.
      if (error.cause && !/^(crashed|lost|reply lost|late)$|archived before/.test(error.cause.message))
        throw error.cause;
    });
    if (node.ledger.peek(tenant)?.replica.projection?.isPartial) this.faults.seen.add('from a snapshot');
    return node.dead || this.random.chance(this.faults.odds / 2) ? undefined : answer;
  }

  reconcile() {
    return this.send('default', (_, { ledger }) => new Reconciler(ledger).runOnce());
  }

  close() {
    return Promise.all([...this.#closing, ...this.nodes.map(({ ledger }) => ledger.close())]);
  }
}
