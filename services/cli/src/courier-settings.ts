import { durationMs } from '@permit/contracts';
import type { CourierOptions } from '@permit/reconciler';

const LONGEST_MS = 24 * 3_600_000;

export function courierOf(setting: (name: string) => string | undefined): CourierOptions | undefined {
  const [to, every] = [setting('checkpointsTo'), setting('checkpointsEvery')];
  if (to === undefined && every !== undefined) throw new Error('--checkpoints-every needs --checkpoints-to.');
  if (to === undefined) return undefined;
  const every_ms = every === undefined || /^\d+[smhd]$/.test(every) ? durationMs(every ?? '10s') : 0;
  if (!(every_ms > 0 && every_ms <= LONGEST_MS))
    throw new Error('--checkpoints-every must be from 1s to 1d, such as 5m.');
  return { to, every_ms, token: setting('checkpointsToken') };
}
