// A server archives in a process of its own, so that the work never holds up a decision.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Duration } from '@permit/contracts';
import type { Ledger } from '@permit/ledger';
import { optionOf } from '../options.ts';
import { durationOf, type Setting } from './settings.ts';

/** A server that is restarted daily must still archive, and one that has just started is busy. */
const FIRST_RUN_MS = 60_000;

export interface ArchiveSchedule {
  /** The arguments of `permit archive`. */
  args: string[];
  every_ms: number;
}

export function archiveScheduleOf(setting: Setting): ArchiveSchedule | undefined {
  const [to, after, drop, every] = ['To', 'After', 'DropAfter', 'Every'].map((name) => setting(`archive${name}`));
  if ((to ?? after ?? drop ?? every) === undefined) return undefined;
  if (to === undefined || after === undefined)
    throw new Error('Archiving needs both --archive-to and --archive-after.');
  const dropping = drop === undefined ? [] : ['--drop-before', optionOf('--archive-drop-after', Duration, drop)];
  return {
    args: ['--before', optionOf('--archive-after', Duration, after), ...dropping, '--', to],
    every_ms: durationOf('--archive-every', every ?? '1d', '1s', '20d'),
  };
}

/** Archives each tenant in turn, again and again. Gives the function that stops it. */
export function keepArchiving(
  ledger: Ledger,
  { args, every_ms }: ArchiveSchedule,
  store?: string,
): () => Promise<void> {
  const { folder, warn } = ledger.parts;
  const stop = new AbortController();
  // A store's URL may hold a password, so it is no argument.
  const env = {
    ...process.env,
    PERMIT_URL: undefined,
    PERMIT_DATA: folder,
    PERMIT_STORE: store ?? process.env.PERMIT_STORE,
  };
  let child: ChildProcess | undefined;

  async function archiveAll(): Promise<void> {
    for (const [tenant] of await ledger.parts.store.heads()) {
      if (stop.signal.aborted) return;
      const command = [process.argv[1] as string, 'archive', '--tenant', tenant, ...args];
      const running = spawn(process.execPath, command, { env, stdio: ['ignore', 'ignore', 'pipe'] });
      child = running;
      const [said, [code]] = await Promise.all([text(running.stderr), once(running, 'exit')]);
      if (code !== 0 && !stop.signal.aborted)
        warn(`Tenant ${tenant} was not archived: ${said.trim() || 'its process was killed'}`);
    }
  }

  const done = (async () => {
    for (let wait_ms = Math.min(FIRST_RUN_MS, every_ms); !stop.signal.aborted; wait_ms = every_ms) {
      await sleep(wait_ms, undefined, { signal: stop.signal })
        .then(archiveAll)
        .catch((error: Error) => stop.signal.aborted || warn(`Nothing was archived: ${error.message}`));
    }
  })();
  return () => {
    stop.abort();
    child?.kill();
    return done;
  };
}
