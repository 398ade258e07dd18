import { Secrets } from '@permit/policy';
import type { NodeParts } from '../tenant.ts';

/** No tenant can have this name. */
export const SHELF = '_senders';

/**
 * The tenant that registered a public key first, which is `tenant` if none has. A signed message that names no tenant
 * counts for that one alone: otherwise it could be replayed to any other tenant that knows the same key.
 */
export async function homeTenantOf(parts: NodeParts, publicKey: string, tenant: string): Promise<string | undefined> {
  const { store, keyring, runtime } = parts;
  const secrets = new Secrets(keyring, SHELF);
  const id = secrets.digest('value', publicKey);
  const [entry] = await store.vault.get(SHELF, [id]);
  if (entry) return secrets.decrypt(id, entry.data);
  await store.vault.put(SHELF, [{ id, data: secrets.encrypt(id, tenant), at_ms: runtime.now() }]);
  return tenant;
}
