const QUIET_MS = 500;
const REDRAW_MS = 200;
const CLEAR_LINE = '\r\x1b[K';

export type Report = (done: number, total?: number) => void;

/**
 * Runs `work`, and keeps one line on standard error up to date with what it reports. Quick work shows nothing, nor does
 * any when standard error is not a terminal. Without a total, `done` counts events.
 */
export async function withProgress<T>(
  label: string,
  work: (report: Report) => Promise<T>,
  terminal: Pick<NodeJS.WriteStream, 'isTTY' | 'write'> = process.stderr,
): Promise<T> {
  let next_ms = performance.now() + QUIET_MS;
  let shown = false;
  try {
    return await work((done, total) => {
      if (!terminal.isTTY || performance.now() < next_ms) return;
      next_ms = performance.now() + REDRAW_MS;
      shown = true;
      const amount = total ? `${Math.floor((100 * done) / total)}%` : `${done.toLocaleString('en')} events`;
      // The cursor goes back, so that a line which the work prints replaces this one.
      terminal.write(`${CLEAR_LINE}${label}: ${amount}\r`);
    });
  } finally {
    if (shown) terminal.write(CLEAR_LINE);
  }
}
