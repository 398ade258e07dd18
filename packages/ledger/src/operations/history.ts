import { canonical, Damage, GENESIS, StateLines, type Stretch, signCheckpoint, verify } from '@permit/audit';
import { type Checkpoint, Problem, type Verification } from '@permit/contracts';
import { type Job, LogAudit, type NodeParts, type Proven } from '@permit/engine';
import type PQueue from 'p-queue';
import { holds } from '../access.ts';
import type { Context } from '../context.ts';

let readers: Promise<PQueue> | undefined;

/** However many read history at once, the process reads about one stretch between two rounds of its other work. */
async function waitInLine({ runtime }: NodeParts): Promise<void> {
  readers ??= import('p-queue').then(({ default: Queue }) => new Queue({ concurrency: 1 }));
  await (await readers).add(() => runtime.sleep(0));
}

/** Checks that the credential may read everything. Gives the last event, or the damage that has stopped the tenant. */
async function admit(context: Context): Promise<number | Damage> {
  try {
    return await context.transact((tx) => tx.head.seq);
  } catch (error) {
    if (!(error instanceof Problem && error.cause instanceof Damage)) throw error;
    const { credential } = context;
    // A damaged log cannot say whether a key is live, so a key learns only what any refusal would tell it.
    if ('actor' in credential && holds(credential, 'auditor')) return error.cause;
    throw error.cause;
  }
}

/**
 * The tenant's whole log as of now, each stretch proven before it is given. It throws `Damage` at the first event that
 * is not. Other requests are served between stretches.
 */
export async function* readHistory(context: Context, { signal, progress }: Job = {}): AsyncGenerator<Proven & Stretch> {
  const { parts } = context.ledger;
  const { tenant } = context.credential;
  const end = await admit(context);
  const total = end instanceof Damage ? ((await parts.store.heads()).get(tenant) ?? 0) : end;
  const audit = new LogAudit(parts, tenant);
  for await (const proven of audit.read()) {
    yield { ...proven, head: proven.position };
    progress?.(Math.min(proven.position.seq, total), total);
    if (proven.position.seq >= total && !(end instanceof Damage)) return;
    await waitInLine(parts);
    signal?.throwIfAborted();
    if (context.ledger.closing) throw new Problem('unavailable', 'This node is shutting down.');
  }
  const damage = await audit.findDamage();
  if (damage) throw damage;
  // With no data folder there is no watermark to say that what stopped the tenant was put right.
  if (end instanceof Damage && parts.folder === undefined) throw end;
}

export const verifyLog = (context: Context, job?: Job): Promise<Verification> => verify(readHistory(context, job));

/** The text of an export, in pieces that end with a line. A damaged log never gets its closing checkpoint. */
export async function* exportLog(context: Context, job?: Job): AsyncGenerator<string> {
  const { tenant } = context.credential;
  let last = GENESIS;
  const state = new StateLines();
  for await (const { texts, rows, position } of readHistory(context, job)) {
    yield rows ? state.write({ head: position, rows }) : `${texts.join('\n')}\n`;
    last = position;
  }
  const { signer } = context.ledger.parts.keyring;
  yield `${canonical(signCheckpoint({ tenant, ...last, state: state.digest }, signer))}\n`;
}

/** Waits for the export's first piece, so that a refusal rejects. A later failure breaks the stream. */
export async function downloadLog(context: Context): Promise<AsyncIterable<Uint8Array>> {
  const pieces = exportLog(context, context.options);
  const first = await pieces.next().catch((error: unknown) => {
    if (!(error instanceof Damage)) throw error;
    const next = `Run: permit recover --tenant ${context.credential.tenant}`;
    throw new Problem('ledger_damaged', `The log cannot be exported, because ${error.message}. ${next}`);
  });
  return (async function* () {
    yield Buffer.from(first.value);
    for await (const piece of pieces) yield Buffer.from(piece);
  })();
}

export async function checkpoint(context: Context): Promise<Checkpoint> {
  await context.transact(() => {});
  const { name, position } = context.tenant;
  if (position.seq === 0) throw new Problem('not_found', 'The log is empty, so there is no checkpoint yet.');
  return signCheckpoint({ tenant: name, ...position }, context.ledger.parts.keyring.signer);
}
