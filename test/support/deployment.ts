import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createKeyringFile, Keyring, Ledger } from '@permit/ledger';
import { recover } from '@permit/maintenance';
import { openStore } from '@permit/store';
import { onTestFinished } from 'vitest';

/** Nodes in this process that share a keyring's file and a log: SQLite in `data`, unless a URL is given. */
export function deployment(url?: string) {
  const data = mkdtempSync(join(tmpdir(), 'permit-test-'));
  const keyringPath = join(data, 'keyring.json');
  createKeyringFile(keyringPath);
  const ledgers = [];
  onTestFinished(async () => {
    for (const ledger of ledgers) await ledger.close();
    rmSync(data, { recursive: true, force: true });
  });

  /** Nodes of one name are processes on one machine. */
  async function node(name = 'a', parts = {}) {
    const folder = join(data, name);
    mkdirSync(folder, { recursive: true });
    const warnings = [];
    const store = await openStore({ url, folder: data });
    const warn = (message) => warnings.push(message);
    const ledger = Ledger.inMemory({ store, folder, keyring: Keyring.read(keyringPath), warn, ...parts });
    ledgers.push(ledger);
    const admin = ledger.local();
    return {
      ledger,
      folder,
      warnings,
      admin,
      /** The reason of a call's answer, or the code of the problem that came instead. */
      reason: (call, session = admin) =>
        session.call(call).then(
          ({ reason }) => reason,
          ({ code }) => code,
        ),
      recover: async (options = {}) => {
        const recovered = await recover(ledger.parts, 'default', { by: 'local:ops', ...options });
        ledger.release('default');
        return recovered;
      },
    };
  }
  return { data, keyringPath, node };
}
