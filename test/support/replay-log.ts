import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GENESIS } from '@permit/audit';
import { Keyring, readProven, replay } from '@permit/ledger';
import { openStore } from '@permit/store';

/** One tenant's events, verified, as replay takes them. */
export async function* historyOf({ store, keyring }, tenant = 'default') {
  for await (const { events, rows, position } of readProven(store, tenant, GENESIS, keyring)) {
    yield { events, rows, head: position };
  }
}

/** Replays every tenant in this process, which costs a test milliseconds. Gives the differences. */
export async function differencesIn(parts) {
  const differences = [];
  for (const tenant of (await parts.store.heads()).keys()) {
    await replay(historyOf(parts, tenant), (finding) => {
      if (finding.type === 'difference') differences.push({ tenant, ...finding });
    });
  }
  return differences;
}

/** The same, for the ledger that the product would find in this folder with this environment. */
export async function differencesLeftIn(folder, { PERMIT_STORE: url, PERMIT_KEYRING: given }) {
  const source = given || join(folder, 'keyring.json');
  const inline = source.trimStart().startsWith('{');
  if (!existsSync(url ? folder : join(folder, 'log.db')) || !(inline || existsSync(source))) return [];
  const store = await openStore({ url: url || undefined, folder }).catch((error) => {
    // A test of outages may end with its database server down.
    if (!url) throw error;
  });
  if (!store) return [];
  try {
    if (url && !(await store.heads().catch(() => false))) return [];
    const keyring = Keyring.parse(inline ? source : readFileSync(source, 'utf8'), 'The keyring');
    return await differencesIn({ store, keyring });
  } finally {
    await store.close();
  }
}
