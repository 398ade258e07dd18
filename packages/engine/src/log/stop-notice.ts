// A log that was rolled back looks sound to a node that never saw more. So the node that did appends a notice, which is
// no event and breaks the chain. It needs no seal: whoever can write the store can stop a tenant anyway.

import { jsonOf } from '@permit/contracts';
import type { Position } from '@permit/history';
import type { Batch } from '@permit/store';

export const ROLLED_BACK = 'was in the log, and is now missing or different: the log was restored or cut';

const TYPE = 'ledger.stopped';

/** `lost` is the newest sealed event that the node saw. `batch` is random. */
export const stopNotice = ({ seq, hash, seal }: Position, batch: string): Batch => ({
  texts: [JSON.stringify({ type: TYPE, v: 1, lost: { seq, hash, seal } })],
  seal: JSON.stringify({ batch }),
});

/** What this text says was lost, if it is a notice. Whoever uses that checks its seal. */
export function lostIn(text: string): Position | undefined {
  if (!text.startsWith(`{"type":"${TYPE}"`)) return undefined;
  const lost = jsonOf<{ lost?: Position }>(text)?.lost;
  const isHash = typeof lost?.hash === 'string' && /^[\da-f]{64}$/.test(lost.hash);
  return isHash && Number.isSafeInteger(lost.seq) ? lost : undefined;
}
