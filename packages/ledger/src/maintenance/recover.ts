import { Damage, hashEvent, type Link } from '@permit/audit';
import { type Checkpoint, type EventBody, type LedgerEvent, type LedgerRecovered, Problem } from '@permit/contracts';
import { isWaiting, type Tables } from '@permit/core';
import type { Tail } from '@permit/store';
import { Secrets } from '../keys/secrets.ts';
import { appendBatch } from '../log/append.ts';
import { Diverged, isProven, type Position, readStored, storedAt, Unproven } from '../log/reader.ts';
import { PendingBatch, Transaction } from '../log/transaction.ts';
import { notesOn } from '../log/witness.ts';
import type { NodeParts } from '../tenant.ts';
import { type Job, unlessBroken, Workbench } from './workbench.ts';

const BATCH_EVENTS = 1000;
const IDS_PER_EVENT = 500;
const WHOLE = { from: 0, to: Number.MAX_SAFE_INTEGER, newestFirst: false, mentions: [] };

export interface RecoverOptions extends Job {
  /** The name that its events carry. */
  by: string;
  /** Kept elsewhere. Precondition: their signatures were checked. */
  checkpoints?: Checkpoint[];
  /** Keeps keys even if the lost events may have revoked any of them. */
  keepKeys?: boolean;
}

export interface Recovered extends Omit<LedgerRecovered, 'type' | 'id'> {
  tenant: string;
  /** The `ledger.recovered` event. */
  seq: number;
  revoked_cards: number;
  /** Those of them that denied, and so should be granted again before any other. */
  revoked_deny_cards: string[];
  revoked_keys: string[];
  revoked_roles: string[];
  expired_reviews: number;
  lost_calls: number;
  frozen: boolean;
}

interface Remains {
  /** Where the stream ends, whatever is there. */
  tail: Tail;
  /** The newest event in them that a node did sign. */
  signed?: Link;
  allowed: string[];
}

const changed = (): Problem =>
  new Problem('conflict', 'The log changed during the recovery. Run permit recover again.');

function allowedIn(text: string): string[] {
  try {
    const event = JSON.parse(text) as LedgerEvent;
    return event.type === 'call.decided' && event.decision === 'allow' && event.call.length < 1000
      ? [String(event.call)]
      : [];
  } catch {
    return [];
  }
}

/** Looks through the events after the last proven one. Nothing in them is trusted with more than taking away. */
async function readRemains({ store, keyring }: NodeParts, tenant: string, proven: Position): Promise<Remains> {
  const remains: Remains = { tail: proven, allowed: [] };
  for await (const page of readStored(store, tenant, proven.seq + 1)) {
    const links = page.flatMap(({ seq, text, seal }) => (seal ? [{ seq, hash: hashEvent(text), seal }] : []));
    remains.signed = links.findLast((link) => isProven(tenant, link, keyring.lookup)) ?? remains.signed;
    remains.tail = page.at(-1) ?? remains.tail;
    remains.allowed.push(...page.flatMap(({ text }) => allowedIn(text)));
  }
  return remains;
}

class Recovery {
  readonly #node: NodeParts;
  readonly #tenant: string;
  readonly #bench: Workbench;
  readonly #options: RecoverOptions;
  #allowed: string[] = [];

  constructor(node: NodeParts, tenant: string, bench: Workbench, options: RecoverOptions) {
    this.#node = node;
    this.#tenant = tenant;
    this.#bench = bench;
    this.#options = options;
  }

  get #meta(): Tables['meta'] | undefined {
    const { projection } = this.#bench;
    return projection.read(() => projection.get('meta', 'tenant'));
  }

  /** One batch, after `tail` in the store and after the projection's position in the chain. */
  async #append(bodies: EventBody[], tail: Tail = this.#bench.projection.position): Promise<void> {
    const { projection, witness } = this.#bench;
    const head = { seq: tail.seq, hash: projection.position.hash };
    const batch = new PendingBatch(this.#tenant, projection, head, this.#node.runtime.now());
    const transaction = new Transaction(batch, new Secrets(this.#node.keyring, this.#tenant));
    projection.read(() => transaction.recordAll(this.#options.by, bodies));
    batch.take(transaction);
    const position = await appendBatch(this.#node, tail, batch);
    if (!position) throw changed();
    projection.advance(batch.state.changes, position);
    // The old branch is now accounted for. Should this one be lost too, the witness must show that.
    witness.moveTo(position);
    witness.note(notesOn(batch.state.changes));
  }

  /** The newest checkpoint from elsewhere that the log has lost, and that no recovery has recorded. */
  async #lostCheckpoint(): Promise<Link | undefined> {
    const { examination } = this.#bench;
    for (const checkpoint of (this.#options.checkpoints ?? []).toSorted((one, other) => other.seq - one.seq)) {
      if (checkpoint.seq === 0 || examination.recoveries.some(({ lost }) => lost === checkpoint.hash)) return undefined;
      if (!(await examination.holds(checkpoint))) return checkpoint;
    }
    return undefined;
  }

  /** Records the gap, unless an earlier run has and was cut off. */
  async begin(): Promise<void> {
    const { examination, witness, projection } = this.#bench;
    let damage = await examination.conclude(witness).then(
      () => undefined,
      (error: unknown) => (error instanceof Damage ? error : Promise.reject(error)),
    );
    const witnessed = examination.lost;
    const kept = await this.#lostCheckpoint();
    if (kept && !damage) {
      damage = new Diverged(Math.min(kept.seq, examination.position.seq + 1));
      await examination.remember(witness, damage);
    }
    if (!damage && this.#meta?.recovering) return;
    if (!damage) {
      const hint = this.#options.checkpoints
        ? ''
        : ' If everything was restored, give --checkpoint one that was kept elsewhere.';
      throw new Problem('conflict', `The log of tenant ${this.#tenant} is whole, so nothing was changed.${hint}`);
    }

    const proven = projection.position;
    const { tail, signed, allowed } = await readRemains(this.#node, this.#tenant, proven);
    // A node that knows of no damage has appended meanwhile. Its events are sound, and must not be set aside.
    if (tail.seq > proven.seq && !(damage instanceof Unproven)) throw changed();
    const [lost] = [kept, witnessed, signed]
      .filter((link) => link !== undefined)
      .sort((one, other) => other.seq - one.seq);
    const restored = witness.awaitsRecovery();
    // The witness has noted every revoke up to its own checkpoint, and knows of none beyond.
    const unseen = witnessed ? lost?.seq !== witnessed.seq : lost !== undefined || restored;
    this.#allowed = allowed;
    const event: LedgerRecovered = {
      type: 'ledger.recovered',
      id: this.#node.runtime.randomId(),
      after: proven.seq,
      lost: lost && { seq: lost.seq, hash: lost.hash },
      cause: damage.message,
      ends_keys: unseen && !this.#options.keepKeys ? true : undefined,
    };
    await this.#append([event], { seq: tail.seq, seal: tail.seal });
  }

  /** Ids that were allowed in the lost events, as far as the old projection and the remains tell. */
  #lostCalls(): string[] {
    const { old, projection } = this.#bench;
    const ids = new Set(this.#allowed);
    unlessBroken(() => {
      for (const call of old?.calls({ ...WHOLE, newestFirst: true, onlyOpen: false, now_ms: 0 }) ?? []) {
        const known = projection.read(() => projection.get('calls', call.id));
        if (known?.seq === call.seq && known.at === call.at) break;
        if (call.verdict.decision === 'allow') ids.add(call.id);
      }
    });
    return projection.read(() => [...ids].filter((id) => !projection.get('lost', id) && !projection.get('calls', id)));
  }

  /** Ends every right that is in doubt, and lets the tenant go on. Each step is safe to repeat. */
  async finish(): Promise<Recovered> {
    const { projection, witness, old } = this.#bench;
    const seq = this.#meta?.recoveries?.at(-1)?.seq as number;
    const stored = await storedAt(this.#node.store, this.#tenant, seq);
    const { after, lost, cause, ends_keys } = JSON.parse(stored?.text as string) as LedgerRecovered;
    await projection.flush();
    const { file } = projection;
    const notes = witness.notes();
    const noted = new Set(notes.map((note) => note.join('\n')));

    const [cards, denying, tasks]: [string[], string[], Set<string>] = [[], [], new Set()];
    for (const { card, state } of file.rows('cards')) {
      if (state !== 'live') continue;
      cards.push(card.id);
      if (card.decision === 'deny') denying.push(card.id);
      const before =
        card.task && (unlessBroken(() => old?.row('tasks', card.task as string)) as Tables['tasks'] | undefined);
      const now = card.task && (file.row('tasks', card.task) as Tables['tasks'] | undefined);
      if (before && now && before.state === 'closed' && now.state === 'open') tasks.add(now.task.id);
    }
    const keys = [...file.rows('keys')]
      .filter(({ key, state }) => state === 'live' && (ends_keys || noted.has(`key\n${key.name}\n${key.fingerprint}`)))
      .map(({ key }) => key.name);
    const roles = [...new Set(notes.flatMap((note) => (note[0] === 'role' ? [note[1]] : [])))].filter((name) => {
      const row = file.row('roles', name) as Tables['roles'] | undefined;
      return row?.revoked === false && noted.has(`role\n${name}\n${row.generation}`);
    });
    // An approval may have been used in the lost events, and a review rejected.
    const reviews = [...file.calls({ ...WHOLE, onlyOpen: true, now_ms: 0 })].filter(isWaiting).map(({ id }) => id);
    const wasFrozen = this.#meta?.frozen === true;
    const frozen = wasFrozen || notes.findLast(([kind]) => kind === 'frozen')?.[1] === true;
    const calls = this.#lostCalls();

    for (let start = 0; start < calls.length; start += IDS_PER_EVENT) {
      await this.#append([{ type: 'calls.lost', calls: calls.slice(start, start + IDS_PER_EVENT) }]);
    }
    const events: EventBody[] = [
      ...cards.map((card) => ({ type: 'card.revoked' as const, card })),
      ...keys.map((name) => ({ type: 'key.revoked' as const, name })),
      ...roles.map((role) => ({ type: 'role.revoked' as const, role })),
      ...[...tasks].map((task) => ({ type: 'task.closed' as const, task })),
      ...reviews.map((call) => ({ type: 'review.expired' as const, call })),
      ...(frozen && !wasFrozen ? [{ type: 'ledger.frozen' as const }] : []),
      { type: 'ledger.resumed' },
    ];
    for (let start = 0; start < events.length; start += BATCH_EVENTS) {
      await this.#append(events.slice(start, start + BATCH_EVENTS));
      await projection.keepUp();
    }
    await this.#bench.publish();
    witness.find(undefined);
    return {
      ...{ tenant: this.#tenant, seq, after, lost, cause, ends_keys, frozen },
      ...{ revoked_cards: cards.length, revoked_deny_cards: denying, revoked_keys: keys, revoked_roles: roles },
      ...{ expired_reviews: reviews.length, lost_calls: calls.length },
    };
  }
}

/**
 * Lets a stopped tenant go on: records the gap, and ends whatever the lost events may have ended or used up. It refuses
 * a log that is whole. If it is killed, the tenant stays stopped, and another run finishes the work.
 */
export function recover(node: NodeParts, tenant: string, options: RecoverOptions): Promise<Recovered> {
  return Workbench.use(node, tenant, options, async (bench) => {
    await bench.fold();
    const recovery = new Recovery(node, tenant, bench, options);
    await recovery.begin();
    return recovery.finish();
  });
}
