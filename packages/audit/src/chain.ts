import { FORMAT_VERSION, type LedgerEvent } from '@permit/contracts';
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

  constructor(seq: number, what: string) {
    super(`event ${seq} ${what}`);
    this.seq = seq;
  }
}

/** Follows a tenant's hash chain. An event that it accepts is proven only once a checkpoint covers it. */
export class Chain implements Link {
  readonly tenant: string;
  seq: number;
  hash: string;

  constructor(tenant: string, from: Link = GENESIS) {
    this.tenant = tenant;
    this.seq = from.seq;
    this.hash = from.hash;
  }

  next(text: string): LedgerEvent {
    const seq = this.seq + 1;
    let event: LedgerEvent | null;
    try {
      event = JSON.parse(text) as LedgerEvent | null;
    } catch {
      throw new Damage(seq, 'is not JSON');
    }
    if (event?.seq !== seq) throw new Damage(seq, 'is missing or out of place');
    if (event.tenant !== this.tenant) throw new Damage(seq, 'belongs to another tenant');
    if (event.prev !== this.hash)
      throw new Damage(Math.max(seq - 1, 1), `does not lead to event ${seq}: one of them was altered`);
    if (event.v !== FORMAT_VERSION) throw new Damage(seq, `has format ${event.v}, which this release cannot read`);
    this.seq = seq;
    this.hash = hashEvent(text);
    return event;
  }
}
