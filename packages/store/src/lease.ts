import { setTimeout as sleep } from 'node:timers/promises';

/** How long a lease lasts, in case its holder has died. */
export const LEASE_MS = 1000;
const ASK_EVERY_MS = 2;

/** Asks until the answer is yes, or until waiting has cost as much as a dead node's lease would. */
export async function pollForLease(ask: () => Promise<boolean>): Promise<boolean> {
  for (const end = performance.now() + LEASE_MS; !(await ask()); await sleep(ASK_EVERY_MS)) {
    if (performance.now() > end) return false;
  }
  return true;
}
