import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type ConnectOptions, connect, methodsOf, permitOver, serverOf, tenantOf } from '@permit/client';
import type { HookSetting } from '@permit/gateway';
import { defaultDataFolder, Ledger } from '@permit/ledger';
import { initOf } from '../init/renewal.ts';

/** The name under which the log shows an approval that was given at the host's prompt. */
const PROMPT = 'prompt:claude-code';
const PATIENCE = '7s';

export async function openForHook(subject: string, given: ConnectOptions): Promise<HookSetting> {
  const options = { ...given, deadline: PATIENCE };
  const init = initOf(subject, given);
  const renewal = `To renew the cards that init made, a person runs this in the project's folder: ${init}`;
  if (serverOf(options) !== undefined) {
    // Nobody approves a call that they sent, so on a server the prompt needs a key of its own.
    const key = process.env.PERMIT_APPROVER_KEY;
    const approver = key ? await connect({ ...options, key }) : undefined;
    return { permit: await connect(options), subject, approver, renewal };
  }
  const folder = options.data ?? defaultDataFolder();
  const isSqlite = (options.store ?? (process.env.PERMIT_STORE || 'sqlite')) === 'sqlite';
  if (isSqlite && !existsSync(join(folder, 'log.db'))) throw new Error(`There is no ledger in ${folder}. Run: ${init}`);
  const ledger = await Ledger.open(options);
  const tenant = tenantOf(options);
  const permit = permitOver(methodsOf(ledger.local(tenant)), options, () => ledger.close());
  return { permit, subject, approver: ledger.as({ tenant, actor: PROMPT, kinds: ['approver'] }), renewal };
}
