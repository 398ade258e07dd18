import { FORMAT_VERSION, jsonOf, type LedgerEvent, RULES_VERSION } from '@permit/contracts';
import { hashEvent } from './canonical.ts';

export interface Link {
  seq: number;
  hash: string;
}

export const GENESIS: Link = { seq: 0, hash: '0'.repeat(64) };

/** A log that is not what was written. `seq` is the first event that cannot be trusted. */
export class Damage extends Error {
  override readonly name = 'Damage';
  readonly seq: number;
  readonly what: string;

  constructor(seq: number, what: string) {
    super(`event ${seq} ${what}`);
    this.seq = seq;
    this.what = what;
  }
}

/** An event does not name the hash of the one before it. Either may be the one that was altered. */
export class BrokenLink extends Damage {
  readonly #later: number;
  /** The later event's hash, had it named the earlier one. */
  readonly #mended: string;

  constructor(earlier: Link, later: LedgerEvent, text: string) {
    super(earlier.seq, `was altered: event ${later.seq} does not follow from it`);
    this.#later = later.seq;
    this.#mended = hashEvent(text.replace(`"prev":${JSON.stringify(later.prev)}`, `"prev":"${earlier.hash}"`));
  }

  /** Settles which it was, from what comes after both: the next event, or else a test of the later one's seal. */
  blame(next: string | undefined, isSealed: (link: Link) => boolean = () => false): Damage {
    const { prev, hash } = jsonOf<Partial<LedgerEvent & Link>>(next) ?? {};
    const wasLater = (prev ?? hash) === this.#mended || isSealed({ seq: this.#later, hash: this.#mended });
    return wasLater ? new Damage(this.#later, 'was altered: it does not follow from the event before it') : this;
  }
}

/** Follows a tenant's hash chain. An event that it accepts is proven only once a checkpoint covers it. */
export class Chain implements Link {
  /** If not given, it is the first event's. */
  tenant?: string;
  seq: number;
  hash: string;
  /** The first event that claims a newer release. Until it is proven, that may as well be damage. */
  firstNewer?: number;

  constructor(tenant?: string, from: Link = GENESIS) {
    this.tenant = tenant;
    this.seq = from.seq;
    this.hash = from.hash;
  }

  next(text: string): LedgerEvent {
    const event = jsonOf<LedgerEvent>(text);
    const expected = this.seq + 1;
    if (event === undefined) throw new Damage(expected, 'is not JSON: it was altered or cut short');
    // Only a recovery may skip numbers: those of the events that it set aside.
    const bridges = event.type === 'ledger.recovered' && event.after === this.seq && event.seq > expected;
    if (event.seq !== expected && !bridges) throw new Damage(expected, 'is missing or out of place');
    if (event.prev !== this.hash) {
      throw this.seq === 0 || typeof event.prev !== 'string'
        ? new Damage(expected, 'was altered')
        : new BrokenLink(this, event, text);
    }
    this.tenant ??= event.tenant;
    if (event.tenant !== this.tenant) throw new Damage(expected, 'belongs to another tenant');
    if (!(event.v >= FORMAT_VERSION)) throw new Damage(expected, 'was altered');
    if (event.v > FORMAT_VERSION || event.rules > RULES_VERSION) this.firstNewer ??= event.seq;
    this.seq = event.seq;
    this.hash = hashEvent(text);
    return event;
  }
}
