import { createPublicKey } from 'node:crypto';
import { publicKeyOf } from '@permit/audit';
import {
  durationMs,
  type Identity,
  invalid,
  type KeyInput,
  type KeyView,
  type NewKey,
  type Page,
  Problem,
  timeOf,
} from '@permit/contracts';
import { type KeyRow, keyBehind, keyState, must, type View } from '@permit/core';
import type { Context } from '../context.ts';
import { homeTenantOf } from '../keys/home-tenant.ts';
import { isFrozen } from '../views/tenant.ts';

const MAX_TTL_DAYS = 3650;

function viewOf(view: View, row: KeyRow, now_ms: number): KeyView {
  const { name, kind, subject, tools, groups, expires_at } = row.key;
  return {
    name,
    kind,
    subject,
    tools: tools && [...tools],
    groups: groups && [...groups],
    state: keyState(view, row, now_ms),
    created_at: row.at,
    expires_at,
  };
}

function endAfter(ttl: string, now_ms: number): string {
  const life_ms = durationMs(ttl);
  if (life_ms < 1000 || life_ms > MAX_TTL_DAYS * 86_400_000)
    throw invalid(`must be from 1s to ${MAX_TTL_DAYS}d`, 'ttl');
  return timeOf(now_ms + life_ms);
}

function readPublicKey(pem: string): string {
  try {
    const key = createPublicKey(pem);
    if (key.asymmetricKeyType === 'ed25519' && !pem.includes('PRIVATE')) return publicKeyOf(key).x;
  } catch {
    // Said below.
  }
  throw invalid('must be an Ed25519 public key in PEM form', 'public_key');
}

export async function createKey(context: Context, input: KeyInput): Promise<NewKey> {
  let public_key: string | undefined;
  const created = await context.transact((tx, { actor, tenant }) => {
    const { name, kind, subject, tools, groups, ttl, public_key: pem } = input;
    if (kind === 'agent' && subject === undefined) throw invalid('is required for an agent key', 'subject');
    if (kind !== 'agent' && kind !== 'approver' && subject !== undefined)
      throw invalid('binds only an agent key or an approver key', 'subject');
    if ((kind === 'reporter') !== (tools !== undefined))
      throw invalid('is required for a reporter key, and binds no other kind', 'tools');
    if (groups && kind !== 'approver' && kind !== 'admin')
      throw invalid('binds only an approver key or an admin key', 'groups');
    const expires_at = ttl === undefined ? undefined : endAfter(ttl, tx.now_ms);
    const existing = tx.view.get('keys', name);
    if (existing && keyState(tx.view, existing, tx.now_ms) === 'live') {
      throw new Problem('conflict', `A key named ${name} exists. Revoke it, or choose another name.`);
    }
    const { key, fingerprint } = context.ledger.apiKeys.issue(tenant, name);
    public_key = pem === undefined ? undefined : readPublicKey(pem);
    tx.record(actor, {
      type: 'key.created',
      key: { name, kind, subject, tools, groups, expires_at, fingerprint, public_key },
    });
    return { ...viewOf(tx.view, must(tx.view, 'keys', name), tx.now_ms), tenant, key };
  });
  // The key exists and is shown only now, so a failure must not hide it. Its first message then does the same.
  if (public_key) await homeTenantOf(context.ledger.parts, public_key, created.tenant).catch(() => {});
  return created;
}

export async function listKeys(context: Context): Promise<Page<KeyView>> {
  await context.transact(() => {});
  const rows = await context.tenant.search((state) => [...state.live('keys').values()]);
  rows.sort((one, other) => one.seq - other.seq);
  return context.transact(({ view, now_ms }) => ({ items: rows.map((row) => viewOf(view, row, now_ms)), next: null }));
}

export const whoami = (context: Context): Promise<Identity> =>
  context.transact(({ view }, { tenant, actor, kinds, subject, groups }) => ({
    tenant,
    actor,
    kinds: [...kinds],
    subject,
    groups: groups && [...groups],
    expires_at: keyBehind(view, actor)?.key.expires_at,
    frozen: isFrozen(view),
  }));
