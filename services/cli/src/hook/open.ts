import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type ConnectOptions, connectTo, methodsOf, permitOver, serverOf, tenantOf } from '@permit/client';
import type { CatalogView } from '@permit/contracts';
import { must } from '@permit/core';
import type { HookSetting } from '@permit/gateway';
import { defaultDataFolder, keepRetention, Ledger } from '@permit/ledger';
import { initOf, renewalOf } from '../command-lines.ts';

/** The name under which the log shows an approval that was given at the host's prompt. */
const PROMPT = 'prompt:claude-code';
const MOST_WAITING_BYTES = 64 * 1024;
const PATIENCE = '7s';

async function sweep(ledger: Ledger, tenant: string): Promise<void> {
  const retention = keepRetention(ledger, tenant);
  await retention.ready;
  await retention.stop();
}

/** The part of the catalog that one use of a tool needs. */
const catalogOf = (ledger: Ledger, tenant: string, names: string[]): Promise<CatalogView> =>
  ledger.tenant(tenant).transact(({ view }) => ({
    objects: {},
    tools: names
      .flatMap((name) => view.get('tools', name) ?? [])
      .map(({ definition }) => ({ ...must(view, 'definitions', definition), definition })),
  }));

/** Without `tools`, none waits for the answer. Then there is time to erase old text. */
export async function openForHook(subject: string, given: ConnectOptions, tools?: string[]): Promise<HookSetting> {
  const options = { ...given, deadline: PATIENCE };
  const init = initOf(subject, given);
  // Someone who wrote a narrow card of their own must not be sent to `init`, which would grant wider ones beside it.
  const renewal = (card?: string): string =>
    card === undefined || card.startsWith('init-')
      ? `To renew the cards that init made, a person runs this in the project's folder: ${init}`
      : `To renew card ${card}, a person runs: ${renewalOf('CARD_FILE', given)}`;
  const url = serverOf(options);
  if (url !== undefined) {
    // Nobody approves a call that they sent, so on a server the prompt needs a key of its own.
    const key = process.env.PERMIT_APPROVER_KEY;
    const approver = key ? await connectTo(url, { ...options, key }) : undefined;
    return { permit: await connectTo(url, options), subject, approver, renewal };
  }
  const folder = options.data ?? defaultDataFolder();
  const isSqlite = (options.store ?? (process.env.PERMIT_STORE || 'sqlite')) === 'sqlite';
  if (isSqlite && !existsSync(join(folder, 'log.db'))) throw new Error(`There is no ledger in ${folder}. Run: ${init}`);
  const ledger = await Ledger.open(options);
  const tenant = tenantOf(options);
  const close = async (): Promise<void> => {
    // Every event is durable by now. Closing would sync both files again, to fold in a few pages that can wait.
    const waiting = statSync(join(folder, 'log.db-wal'), { throwIfNoEntry: false })?.size ?? Infinity;
    if (tools && waiting < MOST_WAITING_BYTES) return ledger.tenant(tenant).replica.save();
    if (!tools) await sweep(ledger, tenant);
    await ledger.close();
  };
  const catalog = (): Promise<CatalogView> => catalogOf(ledger, tenant, tools ?? []);
  const permit = permitOver({ ...methodsOf(ledger.local(tenant)), catalog }, options, close);
  return { permit, subject, approver: ledger.as({ tenant, actor: PROMPT, kinds: ['approver'] }), renewal };
}
