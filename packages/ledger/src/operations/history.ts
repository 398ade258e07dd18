import { canonical, Damage, GENESIS, type Stretch, signCheckpoint, verify } from '@permit/audit';
import { Problem, type Verification } from '@permit/contracts';
import { holds } from '../access.ts';
import type { Context } from '../context.ts';
import { witnessFile } from '../folder.ts';
import { Examination } from '../log/examine.ts';
import { checkpointAt, type Position, type Proven } from '../log/reader.ts';
import { Witness } from '../log/witness.ts';
import type { NodeParts } from '../tenant.ts';

export interface Reading {
  signal?: AbortSignal;
  /** Hears how many events of how many have been read. */
  progress?(done: number, total: number): void;
}

const turns = new WeakMap<NodeParts, Promise<unknown>>();

/** However many read history at once, a node reads about one stretch between two rounds of its other work. */
function takeTurn(node: NodeParts): Promise<unknown> {
  const turn = (turns.get(node) ?? Promise.resolve()).then(() => node.runtime.sleep(0));
  turns.set(node, turn);
  return turn;
}

/** Checks that the credential may read everything. Gives the last event, or the damage that has stopped the tenant. */
async function admit(context: Context): Promise<number | Damage> {
  try {
    return await context.transact(['auditor'], (tx) => tx.head.seq);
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
export async function* readHistory(
  context: Context,
  { signal, progress }: Reading = {},
): AsyncGenerator<Proven & Stretch> {
  const { parts } = context.ledger;
  const { tenant } = context.credential;
  const end = await admit(context);
  const total = end instanceof Damage ? ((await parts.store.heads()).get(tenant) ?? 0) : end;
  const examination = new Examination(parts, tenant);
  for await (const proven of examination.read()) {
    yield { ...proven, head: proven.position };
    progress?.(Math.min(proven.position.seq, total), total);
    if (proven.position.seq >= total && !(end instanceof Damage)) return;
    await takeTurn(parts);
    signal?.throwIfAborted();
    if (context.ledger.closing) throw new Problem('unavailable', 'This node is shutting down.');
  }
  // What was found stops the tenant, and a log that was put right lets it go on.
  const witness = parts.folder === undefined ? undefined : new Witness(witnessFile(parts.folder, tenant));
  try {
    if (witness) await examination.conclude(witness);
  } finally {
    witness?.close();
  }
  if (examination.damage) throw examination.damage;
  if (end instanceof Damage && !witness) throw end;
}

export const verifyLog = (context: Context, reading?: Reading): Promise<Verification> =>
  verify(readHistory(context, reading));

/** The text of an export, in pieces that end with a line. A damaged log never gets its closing checkpoint. */
export async function* exportLog(context: Context, reading?: Reading): AsyncGenerator<string> {
  const { tenant } = context.credential;
  let last: Position = GENESIS;
  for await (const { texts, position } of readHistory(context, reading)) {
    yield `${texts.join('\n')}\n`;
    last = position;
  }
  const { signer } = context.ledger.parts.keyring;
  yield `${canonical(checkpointAt(tenant, last) ?? signCheckpoint({ tenant, ...last }, signer))}\n`;
}
