import { type ChangeAnswer, type EventBody, LIMITS, Problem } from '@permit/contracts';
import { must, type View } from '@permit/core';
import { type Access, holds } from '../access.ts';
import { type Context, notFound } from '../context.ts';
import { presentState } from '../views/review.ts';
import { isFrozen } from '../views/tenant.ts';

/** Records `event`, ahead of all waiting calls, unless `isSo` finds that it already holds. */
function change(
  context: Context,
  event: EventBody,
  message: string,
  isSo: (view: View, access: Access) => boolean,
): Promise<ChangeAnswer> {
  return context.transactIfKnown((tx, access) => {
    const changed = !isSo(tx.view, access);
    if (changed) tx.record(access.actor, event);
    return { changed, message: changed ? message : `${message} It was so already.` };
  });
}

function found<Row>(row: Row | undefined, what: string, id: string): Row {
  if (row === undefined) throw notFound(what, id);
  return row;
}

export const revokeCard = (context: Context, id: string): Promise<ChangeAnswer> =>
  change(
    context,
    { type: 'card.revoked', card: id },
    `Card ${id} is revoked, with any cards beneath it.`,
    (view, access) => {
      const { card, state, by_admin } = found(view.get('cards', id), 'card', id);
      if (card.decision === 'deny' && by_admin && !holds(access))
        throw new Problem('forbidden', `An admin granted the deny card ${id}, so only an admin may end it.`);
      return state === 'revoked';
    },
  );

export const revokeGuardrail = (context: Context, name: string): Promise<ChangeAnswer> =>
  change(
    context,
    { type: 'guardrail.revoked', name },
    `Guardrail ${name} is lifted.`,
    (view) => found(view.get('guardrails', name), 'guardrail', name).revoked,
  );

export const revokeRole = (context: Context, id: string): Promise<ChangeAnswer> =>
  change(
    context,
    { type: 'role.revoked', role: id },
    `Role ${id} is revoked, with its cards.`,
    (view) => found(view.get('roles', id), 'role', id).revoked,
  );

export const closeTask = (context: Context, id: string): Promise<ChangeAnswer> =>
  change(
    context,
    { type: 'task.closed', task: id },
    `Task ${id} is closed, with its cards.`,
    (view) => found(view.get('tasks', id), 'task', id).state === 'closed',
  );

/** The calls that this key had approved wait for a person again, so approvers must find them and be told. */
async function reopenReviews({ tenant, ledger }: Context, approver: string): Promise<void> {
  const criteria = { state: 'approved', approver, now_ms: ledger.runtime.now(), limit: LIMITS.list } as const;
  const { items } = await tenant.search((history) =>
    history.search('calls', { from: 1, to: history.position.seq, newestFirst: true }, criteria),
  );
  if (items.length === 0) return;
  await tenant.transact((tx) => {
    for (const call of items.map(({ id }) => must(tx.view, 'calls', id))) {
      const approval = call.review?.approvals.find(({ by }) => by === approver);
      if (approval && call.state === 'approved' && presentState(tx.view, call, tx.now_ms) === 'review')
        tx.record('system', { type: 'approval.withdrawn', call: call.id, person: approval.person });
    }
  }, true);
}

export async function revokeKey(context: Context, name: string): Promise<ChangeAnswer> {
  const answer = await change(
    context,
    { type: 'key.revoked', name },
    `Key ${name} is revoked.`,
    (view) => found(view.get('keys', name), 'key', name).state === 'revoked',
  );
  // The revoke has ended its approvals already, so a failure here must not look like its own.
  await reopenReviews(context, `key:${name}`).catch(() => {});
  return answer;
}

export const freeze = (context: Context): Promise<ChangeAnswer> =>
  change(context, { type: 'ledger.frozen' }, 'The ledger is frozen: every call is refused.', isFrozen);

export const unfreeze = (context: Context): Promise<ChangeAnswer> =>
  change(context, { type: 'ledger.unfrozen' }, 'The ledger is not frozen: cards apply.', (view) => !isFrozen(view));
