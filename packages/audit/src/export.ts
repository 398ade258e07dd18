// An export is JSON Lines: each event's stored bytes, and then one checkpoint over the last of them.

import { type Checkpoint, jsonOf, type LedgerEvent } from '@permit/contracts';
import { NewerRelease } from '@permit/core';
import { BrokenLink, Chain, Damage, GENESIS, type Link } from './chain.ts';
import { isSigned, type KeyLookup } from './checkpoint.ts';
import { linesOf } from './lines.ts';
import { type Row, StateLines } from './state-lines.ts';

/** Events in order. `head` is the last one's number and hash. */
export interface Stretch {
  events: LedgerEvent[];
  head: Link;
  /** In place of archived events, rows that they changed. All such stretches come first. */
  rows?: Row[];
}

/** The chain is whole, but whoever made the file could have made the chain too. */
export class Untrusted extends Error {
  override readonly name = 'Untrusted';

  constructor() {
    super(
      'The events follow from one another, but anyone could have written them. To check who signed them, ' +
        'give --public-key the file that "permit public-key" printed on the ledger.',
    );
  }
}

function checkpointIn(line: string): Checkpoint | undefined {
  const value = jsonOf<Checkpoint>(line);
  return value?.type === 'checkpoint' ? value : undefined;
}

function checkClosing(closing: Checkpoint, chain: Chain, state?: string, keys?: KeyLookup): void {
  if (keys && !isSigned(closing, keys)) {
    const why = keys(closing.key)
      ? 'the closing checkpoint was altered or forged'
      : `the closing checkpoint names the key ${String(closing.key).slice(0, 40)}, which is not among the trusted keys`;
    throw new Damage(1, `and all after it are unproven: ${why}`);
  }
  if (closing.state !== state)
    throw new Damage(1, 'and all after it are unproven: the state that they start from was altered');
  if (closing.seq > chain.seq)
    throw new Damage(chain.seq + 1, `is missing: the checkpoint covers ${closing.seq} events`);
  if (closing.seq < chain.seq) throw new Damage(closing.seq + 1, 'was added: the checkpoint does not cover it');
  if (closing.hash !== chain.hash || closing.tenant !== (chain.tenant ?? closing.tenant)) {
    throw new Damage(chain.seq, 'is not the one that was signed: it was altered, or the chain up to it was rewritten');
  }
}

/**
 * The events of an export, in constant memory. It gives an event only once the next line has confirmed its hash, and
 * throws `Damage` at the first that fails. The signature comes last, so **all is proven only when it ends without
 * throwing**. Without `keys` it ends by throwing `Untrusted`. `from` is the event before the first. If it has no hash, any will do.
 */
export async function* readExport(
  bytes: AsyncIterable<Uint8Array>,
  keys?: KeyLookup,
  from: { seq: number; hash?: string } = GENESIS,
): AsyncGenerator<Stretch> {
  const state = new StateLines();
  let start = from;
  let chain: Chain | undefined;
  let events: LedgerEvent[] = [];
  let closing: Checkpoint | undefined;
  let broken: BrokenLink | undefined;

  for await (const lines of linesOf(bytes)) {
    for (const line of lines) {
      if (broken) throw broken.blame(line);
      const stateLine = chain || from.seq > 0 ? undefined : state.read(line);
      if (stateLine) {
        start = stateLine.head;
        yield { events: [], ...stateLine };
        continue;
      }
      chain ??= new Chain(undefined, { seq: start.seq, hash: start.hash ?? String(jsonOf<LedgerEvent>(line)?.prev) });
      if (closing) throw new Damage(chain.seq + 1, 'was added after the closing checkpoint');
      try {
        events.push(chain.next(line));
      } catch (error) {
        closing = checkpointIn(line);
        if (closing) checkClosing(closing, chain, state.digest, keys);
        else if (error instanceof BrokenLink) broken = error;
        else throw error;
      }
    }
    // Whoever reads the events could not understand these. The rest is read only to see whether they are genuine.
    if (chain?.firstNewer !== undefined) events = [];
    if (events.length > 1) {
      const last = events.pop() as LedgerEvent;
      yield { events, head: { seq: (events.at(-1) as LedgerEvent).seq, hash: last.prev } };
      events = [last];
    }
  }
  if (broken) throw broken;
  if (!closing || !chain)
    throw new Damage((chain ?? start).seq + 1, 'or the closing checkpoint is missing: the file was cut short');
  if (chain.firstNewer !== undefined) throw new NewerRelease(chain.firstNewer);
  if (events.length > 0) yield { events, head: { seq: chain.seq, hash: chain.hash } };
  if (!keys) throw new Untrusted();
}
