import assert from 'node:assert/strict';
import { verifyLog } from '@permit/ledger';
import { rebuild, recover } from '@permit/maintenance';
import { MemoryStore } from '@permit/store';
import { logCard, logRead } from '../support/fixtures.ts';
import { differencesIn } from '../support/replay-log.ts';

const TENANT = 'default';
const BYSTANDER = 'bystander';
const EXPECTED = /^(crashed|lost|reply lost|late)$|Run permit recover again|is whole/;

/**
 * Clients spend and revoke cards while the store is restored to an earlier batch, and an operator recovers it. The nodes
 * share one data folder. A restore comes between requests, as the runbook asks; a recovery races with them.
 */
export class Restores {
  /** By card: its limit, the ids that it allowed, and whether a revoke was acknowledged. */
  cards = new Map();
  /** By id: the attempt that was allowed. */
  allowed = new Map();
  restored = 0;
  #attempts = 0;

  constructor(world) {
    this.world = world;
    this.random = world.random;
  }

  /** A stopped tenant answers nothing, and is opened again as a node's upkeep would. */
  #send = (request) =>
    this.world.send(TENANT, (api, { ledger }) =>
      request(api).catch((error) => {
        if (error.code !== 'ledger_damaged') throw error;
        assert.ok(this.restored > 0, 'a sound tenant was stopped');
        ledger.release(TENANT);
      }),
    );

  grant = () => {
    const card = { limit: 1 + this.random.below(5), calls: new Set(), revoked: false };
    const id = `card-${this.cards.size}`;
    this.cards.set(id, card);
    return this.#send((api) => api.grant([logCard({ id, limit: { calls: card.limit } })]));
  };

  call = async () => {
    const attempt = `attempt-${++this.#attempts}`;
    const id = `call-${this.random.chance(0.4) ? this.random.below(this.#attempts) : this.#attempts}`;
    const revoked = [...this.cards].filter(([, card]) => card.revoked).map(([name]) => name);
    const answer = await this.#send((api) => api.call(logRead({ id, attempt })));
    if (answer?.decision !== 'allow') return;
    const card = this.cards.get(answer.card);
    assert.ok(!revoked.includes(answer.card), 'a revoked card came back');
    assert.ok(card.calls.add(attempt).size <= card.limit, 'spent budget came back');
    assert.ok(!this.allowed.has(id), 'an id was allowed twice');
    this.allowed.set(id, attempt);
  };

  revoke = async () => {
    const id = this.random.pick([...this.cards.keys()]);
    if (await this.#send((api) => api.revokeCard(id))) this.cards.get(id).revoked = true;
  };

  /** Another tenant shares a commit with this one, and must never notice. */
  bystand = () =>
    this.world.send(BYSTANDER, (api, { ledger }) => {
      const beside = ledger.local(TENANT).call(logRead({ subject: 'nobody' }));
      return Promise.all([api.call(logRead()), beside.catch(() => {})]);
    });

  #maintain = (work) =>
    work(this.random.pick(this.world.nodes).ledger.parts, TENANT, { by: 'local:ops' }).then(
      (result) => result,
      (error) => void assert.ok(EXPECTED.test(error.message) || (work === rebuild && error.name === 'Damage'), error),
    );

  recover = async () => {
    if (await this.#maintain(recover)) this.world.faults.seen.add('recovered');
  };

  rebuild = async () =>
    assert.equal((await this.#maintain(rebuild))?.differences ?? 0, 0, 'a saved projection was wrong');

  async #withoutFaults(work) {
    const { faults } = this.world;
    const { odds } = faults;
    faults.odds = 0;
    await work();
    faults.odds = odds;
  }

  /** Twice, since the first try may find that a rebuild has replaced what the node had loaded. */
  async #save({ ledger }) {
    for (let tries = 0; tries < 2; tries++) {
      await ledger.tenant(TENANT).catchUp();
      await ledger.tenant(TENANT).replica.save();
    }
  }

  async #restore() {
    const { world, random } = this;
    // Appends that were late have landed by then.
    await world.scheduler.sleep(5000);
    if (random.chance(0.5)) await this.#withoutFaults(() => this.#save(random.pick(world.nodes)));
    const restored = new MemoryStore();
    for (const [tenant, head] of await world.store.heads()) {
      const events = await world.store.read(tenant, 1, head);
      const kept = tenant === TENANT ? random.below(head + 1) : head;
      let [after, texts] = [{ seq: 0 }, []];
      for (const { seq, text, seal } of events.slice(0, kept)) {
        texts.push(text);
        if (seal === undefined) continue;
        await restored.append(tenant, after, { texts, seal });
        [after, texts] = [{ seq, seal }, []];
      }
    }
    world.store = restored;
    this.restored++;
  }

  async #spell(steps) {
    const { world, random } = this;
    const actions = [
      [12, this.call],
      [3, this.grant],
      [1, this.revoke],
      [3, this.bystand],
      [this.restored > 0 ? 2 : 0, this.recover],
      [1, this.rebuild],
      [1, () => world.crash(random.pick(world.nodes))],
    ].flatMap(([weight, action]) => Array(weight).fill(action));
    const running = [];
    for (let step = 0; step < steps; step++) {
      running.push(Promise.resolve(random.pick(actions)()));
      running.at(-1).catch(() => {});
      if (random.chance(0.7)) await world.scheduler.sleep(random.below(40));
    }
    await Promise.all(running);
  }

  /** Without faults, one recovery lets the tenant go on. */
  async #settle() {
    const { world } = this;
    await world.scheduler.sleep(5000);
    await this.recover();
    for (const { ledger } of world.nodes) ledger.release(TENANT);
    await this.grant();
    for (const { ledger } of world.nodes) await ledger.local(TENANT).whoami();
  }

  /** Throws if a promise was broken. */
  async run() {
    const { world } = this;
    await this.grant();
    await this.#spell(15);
    for (let round = 0; round < 2; round++) {
      await this.#restore();
      await this.#spell(15);
      await this.#withoutFaults(() => this.#settle());
      await this.#spell(10);
    }
    world.faults.odds = 0;
    assert.ok((await verifyLog(world.nodes[0].ledger.local(TENANT))).verified, 'the recovered log does not verify');
    assert.deepEqual(await differencesIn(world), []);
  }
}
