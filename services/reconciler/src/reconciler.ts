import { lapseOf, type Table, TIMED_TABLES } from '@permit/core';
import { type Due, FEW_TENANTS, type Ledger, type Projection, type Tenant, withLeanHeap } from '@permit/ledger';
import { Lanes } from './lanes.ts';
import { noticeFor } from './notices.ts';
import { Notifier, type WebhookOptions } from './notifier.ts';
import { probe, questionFor } from './probes.ts';

const ROUND_MS = 500;
const MAX_PER_SWEEP = 4000;
const TENANTS_LANE = 'tenants';
/** A webhook that is set up later does not hear of old reviews. */
const NOTICE_LIFE_MS = 24 * 3_600_000;

const earliestOf = (due: Map<Table, Due>): number => Math.min(...Array.from(due.values(), ({ next_ms }) => next_ms));

export interface ReconcilerOptions {
  webhook?: WebhookOptions;
}

/**
 * Records what time has ended, probes unknown outcomes and sends notices. All that it must remember is in the log,
 * and the core checks each step against the log again, so it may be killed, and every node may run one.
 */
export class Reconciler {
  readonly #ledger: Ledger;
  readonly #notifier?: Notifier;
  readonly #lanes = new Lanes();
  /** Lets a tenant with nothing to do stay out of memory. */
  readonly #swept = new Map<string, { head: number; next_ms: number }>();
  readonly #warned = new Map<string, string>();
  #timer?: NodeJS.Timeout;
  #stopped = false;

  constructor(ledger: Ledger, { webhook }: ReconcilerOptions = {}) {
    this.#ledger = ledger;
    this.#notifier = webhook && new Notifier(webhook);
  }

  start(): void {
    this.#timer = setInterval(() => this.#round(), ROUND_MS);
  }

  /** Does all that is due now, and waits for it. */
  async runOnce(): Promise<void> {
    this.#round();
    await this.#lanes.idle();
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#stopped = true;
    this.#lanes.dropWaiting();
    await this.#lanes.idle();
  }

  /** What fails stays due, and is tried in a later round. A lasting failure is told once. */
  #add(lane: string, job: string, work: () => Promise<void>): void {
    if (this.#stopped) return;
    const source = lane === TENANTS_LANE ? job : lane;
    const tell = ({ message }: Error): void => {
      if (this.#warned.get(source) !== message) this.#ledger.parts.warn(`The reconciler will try again: ${message}`);
      this.#warned.set(source, message);
    };
    this.#lanes.add(lane, job, () => work().then(() => void this.#warned.delete(source), tell));
  }

  #round(): void {
    this.#add('heads', 'heads', async () => {
      const heads = await this.#ledger.parts.store.heads();
      if (heads.size - this.#swept.size > FEW_TENANTS) await withLeanHeap(() => this.#glanceAt(heads));
      for (const [tenant, head] of heads) {
        if (!this.#isQuiet(tenant, head)) this.#add(TENANTS_LANE, `sweep ${tenant}`, () => this.#sweep(tenant, head));
      }
    });
  }

  /** A node that starts among many tenants need not open those with nothing due. */
  async #glanceAt(heads: Map<string, number>): Promise<void> {
    for (const [name, head] of heads) {
      if (this.#swept.has(name)) continue;
      const next_ms = this.#ledger.glance(name, head, (saved) => earliestOf(this.#dueIn(saved, 0)));
      if (next_ms !== undefined) this.#swept.set(name, { head, next_ms });
      await this.#ledger.runtime.sleep(0);
    }
  }

  /** A tenant in memory knows what its new events have made due, so most rounds need not search it. */
  #isQuiet(name: string, head: number): boolean {
    const last = this.#swept.get(name);
    // A log that shrank was cut, which a search finds out.
    if (!last || head < last.head) return false;
    if (head > last.head) {
      const projection = this.#ledger.peek(name)?.replica.projection;
      if (!projection || projection.position.seq < head) return false;
      last.head = head;
      last.next_ms = Math.min(last.next_ms, projection.takeEarliestDue());
    }
    return this.#ledger.runtime.now() < last.next_ms;
  }

  async #sweep(name: string, head: number): Promise<void> {
    const tenant = this.#ledger.peek(name);
    if (tenant && tenant.position.seq < head) await tenant.catchUp();
    if (this.#isQuiet(name, head)) return;
    const next_ms = await this.#ledger.visit(name, (tenant) => this.#doWhatIsDue(tenant));
    this.#swept.set(name, { head, next_ms });
  }

  #dueIn(state: Projection, limit: number): Map<Table, Due> {
    const now_ms = this.#ledger.runtime.now();
    const tables: Table[] = [...TIMED_TABLES, 'probes', ...(this.#notifier ? ['notices' as const] : [])];
    const from = (table: Table): number => (table === 'notices' ? now_ms - NOTICE_LIFE_MS : Number.MIN_SAFE_INTEGER);
    return new Map(tables.map((table) => [table, state.due(table, from(table), now_ms, limit)]));
  }

  /** Gives the earliest time that anything was due. */
  async #doWhatIsDue(tenant: Tenant): Promise<number> {
    // What waits for a dead destination stays due, and must not hide what lies behind it.
    const due = await tenant.search((state) => this.#dueIn(state, MAX_PER_SWEEP + this.#lanes.size));

    for (const table of TIMED_TABLES) {
      const ids = due.get(table)?.keys ?? [];
      while (ids.length > 0) {
        const some = ids.splice(0, 500);
        await tenant.transact((tx) => {
          for (const id of some) tx.recordAll('system', lapseOf(tx.view, table, id, tx.now_ms));
        });
      }
    }
    await this.#reachOut(tenant.name, due.get('probes')?.keys ?? [], due.get('notices')?.keys ?? []);
    return earliestOf(due);
  }

  async #reachOut(name: string, calls: string[], noticeKeys: string[]): Promise<void> {
    if (calls.length + noticeKeys.length === 0) return;
    const ledger = this.#ledger;
    const { questions, notices } = await ledger.tenant(name).transact(({ view, now_ms }) => ({
      questions: calls.flatMap((call) =>
        this.#lanes.has(`probe ${name} ${call}`) ? [] : (questionFor(view, name, call, now_ms) ?? []),
      ),
      notices: noticeKeys.flatMap((key) =>
        this.#lanes.has(`notice ${name} ${key}`) ? [] : (noticeFor(view, name, key, now_ms) ?? []),
      ),
    }));
    for (const question of questions) {
      this.#add(`${name} ${new URL(question.template).origin}`, `probe ${name} ${question.call}`, () =>
        probe(ledger, question),
      );
    }
    for (const notice of notices) {
      this.#add('webhook', `notice ${name} ${notice.data.seq}`, async () => this.#notifier?.send(ledger, notice));
    }
  }
}
