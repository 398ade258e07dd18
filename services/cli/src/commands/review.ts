import type { CallView, Resolution } from '@permit/contracts';
import { type Action, EXIT, type Invocation } from '../command.ts';
import { counted } from '../describe.ts';
import { withPermit } from '../open.ts';
import { table, visible } from '../output.ts';
import { saysYes } from '../question.ts';

interface ReviewOptions {
  note?: string;
  digest?: string;
  yes?: boolean;
  remember?: boolean;
  withdraw?: boolean;
}

const CAUSES = {
  effect: 'this kind of action always needs a person',
  threshold: 'it is above a threshold',
  scope: "it is outside the card's scope",
  guardrail: 'a guardrail asks for a person',
};

const stillNeeded = ({ review }: CallView): string =>
  (review?.needs ?? [])
    .filter(({ missing }) => missing > 0)
    .map(({ missing, groups }) => `${counted(missing, 'approval')}${groups ? ` from ${groups.join(' or ')}` : ''}`)
    .join(', and ');

function describe(call: CallView): string[] {
  const { id, subject, by, task, purpose, tool, effect, targets, review, due_at, digest, payload } = call;
  const { args, resource, cwd, usage } = payload ?? {};
  const rows = [
    ['asked by', `${subject}, through ${by}`],
    ...(task ? [['task', `${task} (${purpose})`]] : []),
    ['tool', `${tool} (${effect})`],
    ['targets', targets.join(', ') || 'none'],
    ['because', call.guardrail ? `guardrail ${call.guardrail} asks for a person` : review && CAUSES[review.cause]],
    ...(stillNeeded(call) ? [['needs', stillNeeded(call)]] : []),
    ...(review?.approvals ?? []).map((approval) => ['approved by', approval.by]),
    ...(review?.remembers ?? []).map(({ card, targets, period }) => [
      'can remember',
      `${targets.join(', ')} for ${period}, on card ${card}`,
    ]),
    ...(review?.obstacle ? [['cannot run', review.obstacle]] : []),
    ['open until', due_at],
    ['digest', digest],
  ];
  // As JSON, so that no text can pass for another field, or for the end of the payload.
  const exact = payload
    ? JSON.stringify({ resource, cwd, args, usage }, null, 2).split('\n')
    : [
        review?.may_approve === false
          ? 'The payload is shown only to those who may approve.'
          : 'The payload is no longer in the vault.',
      ];
  return [...table(['call', id], rows), '', ...exact, ''];
}

const confirmed = async (question: string, { yes }: ReviewOptions): Promise<boolean> =>
  yes || !process.stdin.isTTY || saysYes(question);

function standingOf(call: CallView): string {
  const { id, state, review } = call;
  const blocked = review?.obstacle && ` It cannot run as things stand: ${review.obstacle}.`;
  if (state === 'review') return `Your approval counts. Call ${id} still needs ${stillNeeded(call)}.${blocked ?? ''}`;
  const next = state === 'approved' ? (blocked ?? ' It runs when the agent sends it again.') : '';
  return `Call ${id} is ${state}, by ${review?.by}.${next}`;
}

async function withdraw(invocation: Invocation<ReviewOptions>): Promise<number> {
  const { args, options, out } = invocation;
  if (options.note ?? options.digest ?? options.remember) throw new Error('--withdraw takes no other option.');
  const call = await withPermit(invocation, (permit) => permit.withdrawApproval(args[0]), 'refuse');
  const rest = call.state === 'review' ? `needs ${stillNeeded(call)}` : 'is still approved by others';
  out.result(call, `Call ${call.id} has no approval of yours now, and ${rest}.`);
  return EXIT.ok;
}

function judge(verb: 'approve' | 'reject', invocation: Invocation<ReviewOptions>): Promise<number> {
  const { args, options, out } = invocation;
  const [id] = args;
  return withPermit(
    invocation,
    async (permit) => {
      const call = await permit.getCall(id);
      if (!['review', 'approved', verb === 'reject' && 'rejected'].includes(call.state))
        throw new Error(`Call ${id} is not under review: its state is ${call.state}.`);
      if (out.json) out.note(describe(call).map(visible).join('\n'));
      else out.say(...describe(call));
      if (verb === 'approve' && !call.payload && !options.digest && call.review?.may_approve !== false)
        throw new Error('What cannot be shown is approved only by its --digest.');
      if (
        !(await confirmed(
          verb === 'approve'
            ? `Approve exactly this, once${options.remember && call.review?.remembers ? ', and remember those targets' : ''}?`
            : 'Reject this?',
          options,
        ))
      ) {
        out.note('Nothing was changed.');
        return EXIT.denied;
      }
      const { digest = call.digest, note, remember } = options;
      const judged = await (verb === 'approve'
        ? permit.approve(call.id, { digest, note, remember })
        : permit.reject(call.id, { digest, note, seen: call.review?.approvals.map(({ by }) => by) }));
      out.result({ ...judged, payload: call.payload }, standingOf(judged));
      return EXIT.ok;
    },
    'refuse',
  );
}

export const approve: Action<ReviewOptions> = (invocation) =>
  invocation.options.withdraw ? withdraw(invocation) : judge('approve', invocation);
export const reject: Action<ReviewOptions> = (invocation) => judge('reject', invocation);

export const resolve: Action<{ note?: string }> = async (invocation) => {
  const { args, options, out } = invocation;
  const resolution = { status: args[1] as Resolution['status'], note: options.note };
  const call = await withPermit(invocation, (permit) => permit.resolve(args[0], resolution), 'refuse');
  out.result(call, `Call ${call.id} is ${call.state}.`);
};
