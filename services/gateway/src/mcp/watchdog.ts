import { longestRunMs } from '@permit/contracts';

export interface Watchdog {
  /** Aborted when the call's time is over. */
  signal: AbortSignal;
  /** Then, why. */
  cause?: string;
  heardProgress(): void;
  stop(): void;
}

interface Watched {
  timeout_ms: number;
  /** Time that a person takes over the server's question is not the tool's. */
  waitsForPerson(): boolean;
  /** Tells the ledger that the call is still under way. */
  extend(): void;
}

/** Ends a call that is silent for its timeout, or that reports progress past its overall bound. */
export function watchCall({ timeout_ms, waitsForPerson, extend }: Watched): Watchdog {
  const late = new AbortController();
  const end = (cause: string): void => {
    watchdog.cause ??= cause;
    late.abort({ reason: 'The time for this call is over.' });
  };
  const silence = setInterval(() => {
    if (!waitsForPerson()) end(`The tool gave no answer within ${timeout_ms / 1000} s.`);
  }, timeout_ms);

  const [longest_ms, step_ms] = [longestRunMs(timeout_ms), timeout_ms / 2];
  let worked_ms = 0;
  let progressed = false;
  const steps = setInterval(() => {
    const waiting = waitsForPerson();
    if (!waiting) worked_ms += step_ms;
    if (worked_ms >= longest_ms) end(`The tool did not finish within ${longest_ms / 1000} s.`);
    else if (progressed || waiting) extend();
    progressed = false;
  }, step_ms);

  const watchdog: Watchdog = {
    signal: late.signal,
    heardProgress() {
      progressed = true;
      silence.refresh();
    },
    stop() {
      clearInterval(silence);
      clearInterval(steps);
    },
  };
  return watchdog;
}
