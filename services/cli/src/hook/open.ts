import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type ConnectOptions, connectTo, methodsOf, permitOver, serverOf, tenantOf } from '@permit/client';
import type { CatalogView } from '@permit/contracts';
import { must } from '@permit/core';
import type { EventKind, HookSetting } from '@permit/gateway';
import { defaultDataFolder, keepRetention, Ledger, renewCards } from '@permit/ledger';
import { approvalOf, initOf, renewalOf } from '../command-lines.ts';
import { POLICY_CARD, readState } from './project.ts';

/**
 * Every event is durable once it is answered. Closing also saves the projection and syncs both files, which can wait
 * until the write-ahead log has this many KiB. So it falls to the kinds of call that have the least to do.
 */
const CLOSE_AT_KIB: Record<EventKind, number> = { before: 256, after: 64, stop: 256, prompt: 64, end: 0 };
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

type Caller = Pick<HookSetting, 'host' | 'subject' | 'project' | 'allows'>;

function renewalAdvice({ host, subject }: Caller, given: ConnectOptions): HookSetting['renewal'] {
  const init = initOf(host.name, subject, given);
  const url = serverOf(given);
  const who = url === undefined ? 'a person' : `an admin of the ledger at ${url}`;
  return ({ reason, card }) => {
    // Someone who wrote a narrow card of their own must not be sent to `init`, which would grant wider ones beside it.
    if (card && !card.startsWith('init-'))
      return `To renew card ${card}, ${who} runs: ${renewalOf('CARD_FILE', given)}`;
    const isRenewed = url === undefined && reason === 'card_expired' && card?.startsWith(POLICY_CARD);
    const first = isRenewed ? "The person's next message renews it, unless the policy says otherwise. " : '';
    return `${first}To renew the cards that init made, ${who} runs this in the project's folder: ${init}`;
  };
}

/** `tools` are those that the event is about. Without any, none waits for the answer, and there is time to erase old text. */
export async function openForHook(
  caller: Caller,
  given: ConnectOptions,
  kind: EventKind,
  tools: string[],
): Promise<HookSetting> {
  const { host, subject, project } = caller;
  const options = { ...given, deadline: PATIENCE };
  const init = initOf(host.name, subject, given);
  const setting = {
    ...caller,
    programs: () => project && readState(project).programs,
    renewal: renewalAdvice(caller, given),
    approval: (call: string) => approvalOf(call, given),
  };
  const url = serverOf(options);
  if (url !== undefined) {
    const key = process.env.PERMIT_APPROVER_KEY;
    const approver = key ? await connectTo(url, { ...options, key }) : undefined;
    return { ...setting, permit: await connectTo(url, options), approver };
  }
  const folder = options.data ?? defaultDataFolder();
  const isSqlite = (options.store ?? (process.env.PERMIT_STORE || 'sqlite')) === 'sqlite';
  if (isSqlite && !existsSync(join(folder, 'log.db'))) throw new Error(`There is no ledger in ${folder}. Run: ${init}`);
  const ledger = await Ledger.open(options);
  const tenant = tenantOf(options);
  const close = async (): Promise<void> => {
    const waiting = statSync(join(folder, 'log.db-wal'), { throwIfNoEntry: false })?.size ?? Infinity;
    if (tools.length === 0) await sweep(ledger, tenant);
    if (waiting >= CLOSE_AT_KIB[kind] * 1024) await ledger.close();
  };
  const catalog = (): Promise<CatalogView> => catalogOf(ledger, tenant, tools);
  const permit = permitOver({ ...methodsOf(ledger.local(tenant)), catalog }, options, close);
  // The log shows under this name what a person did at the host's prompt.
  const actor = `prompt:${host.name}`;
  const renew = async (): Promise<unknown> => project && renewCards(ledger, tenant, actor, { subject, project });
  return { ...setting, permit, approver: ledger.as({ tenant, actor, kinds: ['approver'] }), renew };
}
