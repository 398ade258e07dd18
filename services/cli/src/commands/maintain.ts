import { Damage } from '@permit/audit';
import { tenantOf } from '@permit/client';
import { Duration, Problem, parse, TenantName, Time } from '@permit/contracts';
import { defaultDataFolder, type Job, type Ledger, localAccess, withLeanHeap } from '@permit/ledger';
import * as maintenance from '@permit/maintenance';
import { type Action, EXIT, type Invocation } from '../command.ts';
import { recoveryOf } from '../command-lines.ts';
import { counted } from '../describe.ts';
import { NO_EVENTS } from '../history.ts';
import { refuseServer, withLedger } from '../open.ts';
import { momentOf, optionOf } from '../options.ts';
import { table } from '../output.ts';
import { withProgress } from '../progress.ts';
import { doubtAbout, readCheckpoints } from '../trust.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'];

/** Shows progress, and lets the first interruption end the work tidily. */
export async function asJob<T>(label: string, work: (job: Job) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => controller.abort(new Error('Interrupted. It is safe to run this again.'));
  for (const signal of SIGNALS) process.once(signal, abort);
  try {
    return await withProgress(label, (progress) =>
      withLeanHeap(() =>
        work({ progress, signal: controller.signal, threadScript: new URL('thread.js', import.meta.url) }),
      ),
    );
  } finally {
    for (const signal of SIGNALS) process.off(signal, abort);
  }
}

const tenantIn = ({ options }: Invocation): string => parse(TenantName, tenantOf(options));

/** For the commands that cannot open the ledger as it is. */
function folderIn({ options, out }: Invocation): { data: string; warn(message: string): void } {
  refuseServer(options);
  return { data: options.data ?? defaultDataFolder(), warn: (message) => out.note(message) };
}

export const rebuild: Action = async (invocation) => {
  const { out } = invocation;
  const tenant = tenantIn(invocation);
  try {
    const rebuilt = await asJob('Rebuilding', (job) =>
      withLedger(invocation, ({ parts }) => maintenance.rebuild(parts, tenant, job), 'refuse'),
    );
    const { old, differences, differing, compared_at } = rebuilt;
    const verdicts = {
      same: 'The old one did not differ.',
      different: `The old one differed in ${counted(differences, 'row')}, at event ${compared_at}:`,
      missing: 'There was no old one.',
      unreadable: 'The old one was too damaged to compare.',
    };
    const rows = differing.map((row) => [row.table, row.key, row.old]);
    out.result(rebuilt, [
      `Rebuilt the projection of tenant ${tenant}, up to event ${rebuilt.seq}. ${verdicts[old]}`,
      ...(rows.length > 0 ? table(['TABLE', 'KEY', 'OLD ROW'], rows) : []),
    ]);
    return EXIT.ok;
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    const next = recoveryOf(invocation.options);
    out.note(`permit: Tenant ${tenant} is stopped, because ${error.message}. Nothing was rebuilt. Next: ${next}`);
    return EXIT.denied;
  }
};

function describeRecovery(recovered: maintenance.Recovered): string[] {
  const { tenant, seq, cause, revoked_keys: keys, revoked_roles: roles } = recovered;
  return [
    `Recovered tenant ${tenant}, because ${cause}. Event ${seq} records the gap.`,
    `Revoked ${counted(recovered.revoked_cards, 'card')}, and ended ${counted(recovered.expired_reviews, 'review')}.`,
    recovered.lost_calls > 0 &&
      `${counted(recovered.lost_calls, 'call id')} from the lost events will not be allowed again.`,
    keys.length > 0 &&
      `Revoked the keys that ${recovered.ends_keys ? 'may have been' : 'were'} revoked in the lost events: ${keys.join(', ')}.`,
    roles.length > 0 && `Revoked the roles that were revoked in the lost events: ${roles.join(', ')}.`,
    recovered.frozen && 'The ledger was frozen, and still is.',
    recovered.kept_rows > 0 &&
      `Kept the restrictions, holds and settings of the lost events, in ${counted(recovered.kept_rows, 'event')}.`,
    'Next: apply your policy again, then grant what is still needed with: permit grant --new',
  ].filter((line) => line !== false);
}

export const recover: Action<{ checkpoint?: string; keepKeys?: boolean; withoutArchive?: boolean }> = async (
  invocation,
) => {
  const { options, out } = invocation;
  const tenant = tenantIn(invocation);
  const checkpoints = options.checkpoint === undefined ? undefined : await readCheckpoints(options.checkpoint);
  const other = checkpoints?.find((checkpoint) => checkpoint.tenant !== tenant);
  if (other) throw new Error(`That checkpoint is of the tenant ${other.tenant}, not ${tenant}. Give it as --tenant.`);
  const recovered = await asJob('Recovering', (job) =>
    withLedger(invocation, ({ parts }) => {
      const doubt = doubtAbout(checkpoints ?? [], parts.keyring.lookup);
      if (doubt) throw new Error(doubt);
      const by = localAccess(tenant).actor;
      return maintenance.recover(parts, tenant, {
        ...job,
        by,
        checkpoints,
        keepKeys: options.keepKeys,
        withoutArchive: options.withoutArchive,
      });
    }),
  );
  out.result(recovered, describeRecovery(recovered));
};

const timeIn = (flag: string, text?: string): number | undefined =>
  text === undefined ? undefined : Date.parse(optionOf(flag, Time, momentOf(text)));

export const archive: Action<{ before?: string; dropBefore?: string }> = async (invocation) => {
  const { args, options, out } = invocation;
  const tenant = tenantIn(invocation);
  const times = {
    before_ms: timeIn('--before', options.before),
    drop_before_ms: timeIn('--drop-before', options.dropBefore),
    drops_by_age: Duration.safeParse(options.dropBefore).success,
  };
  if ((times.drop_before_ms ?? 0) > Date.now()) throw new Error('--drop-before must be in the past.');
  const move = async (ledger: Ledger, job: Job): Promise<maintenance.ArchiveReport> => {
    if (!(await ledger.parts.store.heads()).has(tenant)) throw new Error(NO_EVENTS);
    return maintenance.archive(ledger, tenant, args[0], { ...job, ...times, by: localAccess(tenant).actor });
  };
  try {
    const report = await asJob('Archiving', (job) => withLedger(invocation, (ledger) => move(ledger, job), 'refuse'));
    const { folder, archived, through, dropped_through, repaired } = report;
    const idle =
      options.before === undefined
        ? 'Nothing was moved. To move events, give --before.'
        : 'No event in the store is that old.';
    out.result(report, [
      ...(repaired ? ['The summaries in the store were damaged, and are made again from the archive.'] : []),
      archived > 0
        ? `Archived ${counted(archived, 'event')} of tenant ${tenant}, up to event ${through}, in ${folder}. Back that folder up.`
        : idle,
      ...(dropped_through ? [`Deleted the archived events up to event ${dropped_through}.`] : []),
    ]);
    return EXIT.ok;
  } catch (error) {
    const damage = error instanceof Problem ? error.cause : error;
    if (!(damage instanceof Damage)) throw error;
    out.note(`permit: Nothing more was archived, because ${damage.message}. Verify both the ledger and the archive.`);
    return EXIT.denied;
  }
};

export const backup: Action = async (invocation) => {
  const [folder] = invocation.args;
  const saved = await asJob('Backing up', (job) =>
    withLedger(invocation, ({ parts }) => maintenance.backup(parts, folder, job), 'refuse'),
  );
  const damaged = saved.tenants.filter(({ damage }) => damage);
  invocation.out.result({ folder, ...saved }, [
    `Saved ${counted(saved.tenants.length, 'tenant')}, the vault and the keyring to ${folder}. Guard it as you do the data folder.`,
    ...damaged.map(
      ({ tenant, damage }) => `Tenant ${tenant} is damaged: ${damage}. Next: permit verify --tenant ${tenant}`,
    ),
  ]);
  return damaged.length > 0 ? EXIT.denied : EXIT.ok;
};

export const restore: Action<{ replace?: boolean; keepKeys?: boolean }> = async (invocation) => {
  const { args, options, out } = invocation;
  const { replace, keepKeys, store = process.env.PERMIT_STORE || undefined } = options;
  const by = localAccess('default').actor;
  const restored = await asJob('Restoring', (job) =>
    maintenance.restore(args[0], { ...job, ...folderIn(invocation), store, replace, keepKeys, by }),
  );
  out.result(restored, [
    ...restored.tenants.flatMap(({ tenant, seq, recovery }) => [
      `Restored tenant ${tenant}, up to event ${seq}.`,
      ...(recovery ? describeRecovery(recovery) : ['This machine saw nothing later, so its cards stand.']),
    ]),
    ...(restored.replaced ? [`What was there is in ${restored.replaced}. Delete it when you no longer need it.`] : []),
  ]);
};

export const move: Action = async (invocation) => {
  const { args, options, out } = invocation;
  const [url] = args;
  const from = options.store ?? (process.env.PERMIT_STORE || 'sqlite');
  if (from !== 'sqlite' && from !== url) {
    throw new Error('move starts from SQLite in the data folder. Between other stores, use backup and restore.');
  }
  const keyring = process.env.PERMIT_KEYRING || undefined;
  const moved = await asJob('Moving', (job) => maintenance.move(url, { ...job, ...folderIn(invocation), keyring }));
  out.result(moved, [
    `Moved ${counted(moved.tenants.length, 'tenant')} and the vault, and verified the copy. The old log is ${moved.retired}.`,
    'Next: set PERMIT_STORE to that URL, and start the nodes again. Keep the data folder: it has the keyring.',
  ]);
};
