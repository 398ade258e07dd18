import { signal, useSignal } from '@preact/signals';
import { failedWith, token } from './api.ts';
import { reload } from './query.ts';

const TOAST_MS = 6000;

/** The result of the last action. A failure stays until it is dismissed. */
export const toast = signal<{ text: string; failed: boolean }>();
export function dismiss(): void {
  toast.value = undefined;
}
token.subscribe(dismiss);

export function tell(text: string, failed = false): void {
  const told = { text, failed };
  toast.value = told;
  if (!failed) setTimeout(() => toast.value === told && dismiss(), TOAST_MS);
}

const explain = (error: unknown): string =>
  failedWith(error, 0)
    ? 'The ledger did not answer, so this may not have happened. Look again once it is back.'
    : (error as Error).message;

export interface Action {
  /** The name of the work that is under way. */
  busy?: string;
  run(name: string, work: () => Promise<unknown>): Promise<void>;
}

/** Runs one piece of work at a time, tells of its failure, and then loads the screen again. */
export function useAction(onFailure = (text: string): void => tell(text, true)): Action {
  const busy = useSignal<string>();
  const run: Action['run'] = async (name, work) => {
    if (busy.value !== undefined) return;
    busy.value = name;
    await work().catch((error: unknown) => onFailure(explain(error)));
    busy.value = undefined;
    reload();
  };
  return { busy: busy.value, run };
}
