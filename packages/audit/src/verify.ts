import type { Checkpoint, Recovery, Verification } from '@permit/contracts';
import { Damage, GENESIS } from './chain.ts';
import { type Stretch, Untrusted } from './export.ts';

function hashAt({ events, head }: Stretch, seq: number): string | undefined {
  const index = events.findIndex((event) => event.seq === seq);
  return index === -1 ? undefined : (events[index + 1]?.prev ?? head.hash);
}

function describe({ seq, at, by, after, lost }: Recovery): string {
  const parts = [
    seq > after + 1 && `events ${after + 1} to ${seq - 1} were set aside`,
    lost && `an earlier log that reached event ${lost.seq} was lost`,
  ];
  const gap = parts.filter(Boolean).join(', and ') || `events after ${after} may have been lost`;
  return `History has a gap: ${gap}. ${by} recorded that at ${at}, as event ${seq}.`;
}

/**
 * Reads a history to its end, and gives the verdict. `earlier` are checkpoints that were kept elsewhere, each of which
 * the history must still hold. Precondition: their signatures were checked.
 */
export async function verify(history: AsyncIterable<Stretch>, earlier: Checkpoint[] = []): Promise<Verification> {
  const recoveries: Recovery[] = [];
  const waiting = earlier.filter(({ seq }) => seq > 0).sort((one, other) => other.seq - one.seq);
  let [head, events] = [GENESIS, 0];
  let tenant: string | undefined;
  let archived = 0;
  let unchecked: number | undefined;
  let rewritten: Damage | undefined;
  let failure: Damage | Untrusted | undefined;

  try {
    for await (const stretch of history) {
      for (const event of stretch.events) {
        if (event.type !== 'ledger.recovered') continue;
        const { seq, at, by, after, lost, cause } = event;
        recoveries.push({ seq, at, by, after, lost, cause });
      }
      if (stretch.rows) archived = stretch.head.seq;
      tenant ??= stretch.events[0]?.tenant;
      while ((waiting.at(-1)?.seq ?? Infinity) <= stretch.head.seq) {
        const { seq, hash, tenant: of } = waiting.pop() as Checkpoint;
        if (stretch.rows && seq < stretch.head.seq) unchecked ??= seq;
        if (stretch.rows ? seq < stretch.head.seq || hash === stretch.head.hash : hashAt(stretch, seq) === hash)
          continue;
        const why = of === tenant ? 'history was rewritten at or before it' : `that is of the tenant ${of}`;
        rewritten ??= new Damage(seq, `is not the one in the earlier checkpoint: ${why}`);
      }
      head = stretch.head;
      events += stretch.events.length;
    }
  } catch (error) {
    if (!(error instanceof Damage || error instanceof Untrusted)) throw error;
    failure = error;
  }
  if (waiting[0] && !(failure instanceof Damage)) {
    rewritten ??= new Damage(head.seq + 1, `is missing: an earlier checkpoint covers ${waiting[0].seq} events`);
  }
  if (rewritten && !(failure instanceof Damage && failure.seq <= rewritten.seq)) failure = rewritten;

  const gaps = recoveries.map(describe);
  if (failure instanceof Untrusted) return { verified: false, tenant, events, recoveries, message: failure.message };
  if (failure) {
    const message = [`Damaged: ${failure.message}.`, ...gaps].join(' ');
    return { verified: false, tenant, events, first_bad: failure.seq, recoveries, message };
  }
  if (unchecked !== undefined) {
    const message = `The checkpoint for event ${unchecked} cannot be checked, since this history begins after event ${archived}. Give it with the archive that has that event.`;
    return { verified: false, tenant, events, recoveries, message };
  }
  if (archived > 0) gaps.unshift(`It begins after event ${archived}, with the state that the archived events led to.`);
  const summary =
    events === 0
      ? 'The log is empty.'
      : `The log of tenant ${tenant} is verified: ${events} events, the last with hash ${head.hash}.`;
  const message = [summary, ...gaps].join(' ');
  return { verified: true, tenant, events, seq: head.seq, hash: head.hash, recoveries, message };
}
