// A node decides from its projection, so it would never read an old event again, nor learn that one was changed.

import { GENESIS } from '@permit/audit';
import type { NodeParts } from '../tenant.ts';
import { paced } from './pace.ts';
import { type Position, readProven } from './reader.ts';

/** Few enough that reading them delays no command noticeably. */
const SHORT_LOG_EVENTS = 200;
const PAUSE_MS = 200;
const AGAIN_AFTER_MS = 24 * 3_600_000;

/** Where each tenant's scrub goes on, and from when. It outlasts a tenant's stay in memory. */
const progress = new WeakMap<NodeParts, Map<string, { from: Position; due_ms: number }>>();

/** Reads a short log through. Throws `Damage`. */
export async function scrubIfShort({ store, keyring }: NodeParts, tenant: string, seq: number): Promise<void> {
  if (seq === 0 || seq > SHORT_LOG_EVENTS) return;
  for await (const { position } of readProven(store, tenant, GENESIS, keyring.lookup)) if (position.seq >= seq) return;
}

/** Reads the log up to `seq` at a slow pace, once a day. Throws `Damage`. */
export async function scrubSlowly(node: NodeParts, tenant: string, seq: number, goOn: () => boolean): Promise<void> {
  const tenants = progress.get(node) ?? new Map();
  progress.set(node, tenants);
  const { from, due_ms } = tenants.get(tenant) ?? { from: GENESIS, due_ms: 0 };
  if (performance.now() < due_ms) return;
  // Whatever ends it early, it is not tried again at once.
  const done = { from: GENESIS, due_ms: performance.now() + AGAIN_AFTER_MS };
  tenants.set(tenant, done);
  for await (const { position } of paced(readProven(node.store, tenant, from, node.keyring.lookup), PAUSE_MS)) {
    if (position.seq >= seq) return;
    if (goOn()) continue;
    tenants.set(tenant, { from: position, due_ms: 0 });
    return;
  }
}
