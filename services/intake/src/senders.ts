import { createPublicKey, type KeyObject } from 'node:crypto';
import { isSignedBy } from '@permit/kafka';
import { homeTenantOf, type Ledger, type Session } from '@permit/ledger';
import PQueue from 'p-queue';
import { type Claim, type Envelope, readEnvelope } from './envelope.ts';
import { forged, Refusal } from './refusal.ts';

interface Sender {
  session: Session;
  kind: string;
  publicKey: KeyObject;
  /** Whether its messages need not name their tenant. */
  at_home: boolean;
}

/** A message whose signature holds. */
export interface Request {
  claim: Claim;
  sender: Sender;
  event: Envelope;
}

/** Finds the keys that messages name. */
export class Senders {
  readonly #ledger: Ledger;
  readonly #tenants = new Set<string>();
  readonly #homes = new Map<string, string | undefined>();
  readonly #lookups = new PQueue({ concurrency: 1 });

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  knows(tenant: string): boolean {
    return this.#tenants.has(tenant);
  }

  /** Opening a tenant makes its files, so the store is asked first: one name at a time, as a flood may be forged. */
  async #exists(tenant: string): Promise<boolean> {
    if (this.knows(tenant)) return true;
    const first = await this.#lookups.add(() => this.#ledger.parts.store.read(tenant, 1, 1));
    if (first.length === 0) return false;
    this.#tenants.add(tenant);
    return true;
  }

  /** The live keys of these names, as of now. Each is checked again in the transaction that decides its message. */
  async find(tenant: string, names: Set<string>): Promise<Map<string, Sender>> {
    const senders = new Map<string, Sender>();
    if (!(await this.#exists(tenant))) return senders;
    const rows = await this.#ledger
      .tenant(tenant)
      .transact(({ view }) => [...names].map((name) => view.get('keys', name)));
    for (const row of rows) {
      if (row?.state !== 'live' || row.key.public_key === undefined) continue;
      const { name, kind, fingerprint, public_key: x } = row.key;
      if (!this.#homes.has(x)) this.#homes.set(x, await homeTenantOf(this.#ledger.parts, x, tenant));
      senders.set(name, {
        kind,
        session: this.#ledger.as({ tenant, key: name, fingerprint }),
        publicKey: createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' }),
        at_home: this.#homes.get(x) === tenant,
      });
    }
    return senders;
  }
}

/** Nothing of a message is parsed until its signature holds. */
export async function authenticate(claim: Claim, sender: Sender | undefined): Promise<Request> {
  if (!sender || !(await isSignedBy(claim, sender.publicKey))) throw forged();
  const event = readEnvelope(claim.value);
  if (event.tenant === undefined && !sender.at_home) {
    const reason = 'Another tenant registered this public key first, so the message needs the attribute tenant.';
    throw new Refusal('forbidden', reason);
  }
  if ((event.tenant ?? claim.tenant) !== claim.tenant) {
    throw new Refusal('forbidden', 'The message was signed for another tenant than its Kafka key names.');
  }
  return { claim, sender, event };
}
