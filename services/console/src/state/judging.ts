import type { CallView } from '@permit/contracts';
import { approversOf } from '../review-words.ts';
import { api, failedWith } from './api.ts';
import { isWaiting } from './calls.ts';
import { me } from './session.ts';

export const mayWithdraw = (call: CallView): boolean =>
  isWaiting(call) && approversOf(call).includes(me()?.actor ?? '');

export type Judgement = { verdict: 'approve'; remember?: boolean } | { verdict: 'reject' };

interface Judged {
  /** As it is now. */
  call: CallView;
  /** `late`: it had been decided already. `contested`: a colleague has approved it, so nothing was rejected yet. */
  result: 'counted' | 'late' | 'contested';
}

/**
 * Sends a verdict on the call as the person `saw` it. The ledger refuses an approval of any other action, and a
 * rejection that would overturn an approval that they did not see.
 */
export async function judge(saw: CallView, judgement: Judgement, note?: string): Promise<Judged> {
  const { id, digest } = saw;
  try {
    const call = await (judgement.verdict === 'approve'
      ? api.approve(id, { digest, note, remember: judgement.remember })
      : api.reject(id, { digest, note, seen: approversOf(saw) }));
    const deciders = judgement.verdict === 'approve' ? approversOf(call) : [call.review?.by];
    return { call, result: deciders.includes(me()?.actor) ? 'counted' : 'late' };
  } catch (error) {
    if (!failedWith(error, 409)) throw error;
    const call = await api.getCall(id);
    if (!isWaiting(call)) return { call, result: 'late' };
    if (judgement.verdict === 'reject' && approversOf(call).length > 0) return { call, result: 'contested' };
    throw error;
  }
}
