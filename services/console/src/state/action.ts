import { useRef, useState } from 'preact/hooks';
import { Failure, token } from './http.ts';
import { reload } from './query.ts';
import { Store } from './store.ts';

const TOAST_MS = 6000;

/** The result of the last action. A failure stays until it is dismissed. */
export const toast = new Store<{ text: string; failed: boolean } | undefined>(undefined);
token.watch(() => toast.set(undefined));

export function tell(text: string, failed = false): void {
  const told = { text, failed };
  toast.set(told);
  if (!failed) setTimeout(() => toast.value === told && toast.set(undefined), TOAST_MS);
}

export const explain = (error: unknown): string =>
  error instanceof Failure && error.status === 0
    ? 'The ledger did not answer, so this may not have happened. Look again once it is back.'
    : (error as Error).message;

/** Runs one action at a time, tells of its failure, and then loads the screen again. */
export function useAction(
  onFailure = (text: string): void => tell(text, true),
): [busy: boolean, act: (work: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  const act = async (work: () => Promise<unknown>): Promise<void> => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    await work().catch((error: unknown) => onFailure(explain(error)));
    running.current = false;
    setBusy(false);
    reload();
  };
  return [busy, act];
}
