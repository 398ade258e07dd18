import { type NodeParts, SENDERS_VAULT } from '@permit/engine';
import { Secrets } from '@permit/policy';

/**
 * The tenant that registered a public key first, which is `tenant` if none has. A signed message that names no tenant
 * counts for that one alone: otherwise it could be replayed to any other tenant that knows the same key.
 */
export async function homeTenantOf(parts: NodeParts, publicKey: string, tenant: string): Promise<string | undefined> {
  const { store, keyring, runtime } = parts;
  const secrets = new Secrets(keyring, SENDERS_VAULT);
  const id = secrets.digest('value', publicKey);
  const [entry] = await store.vault.get(SENDERS_VAULT, [id]);
  if (entry) return secrets.decrypt(id, entry.data);
  await store.vault.put(SENDERS_VAULT, [{ id, data: secrets.encrypt(id, tenant), at_ms: runtime.now() }]);
  return tenant;
}
