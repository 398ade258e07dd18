import { setTimeout as sleep } from 'node:timers/promises';

/** How long a mark is honoured, in case its maker died. */
export const MARK_LIFE_MS = 1000;
const ASK_EVERY_MS = 2;

/** Asks until the answer is yes, or until waiting has cost as much as a dead node's mark would. */
export async function patiently(ask: () => Promise<boolean>): Promise<boolean> {
  for (const end = performance.now() + MARK_LIFE_MS; !(await ask()); await sleep(ASK_EVERY_MS)) {
    if (performance.now() > end) return false;
  }
  return true;
}
