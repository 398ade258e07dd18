// A drop cannot be undone, and on a clock that has jumped ahead every event looks old.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { timeOf } from '@permit/contracts';
import { logTime } from '@permit/core';
import { sweepFile } from '@permit/engine';
import type { Archiving } from './segments.ts';

/** Runs that are a month apart are always believed. */
const ALWAYS_NEAR_MS = 40 * 86_400_000;

/**
 * Holds the clock against the last reading that was believed, which the data folder keeps, or at first against the log.
 * Gives the error for a drop by `age_ms`, if the two are too far apart. An age of `Infinity` believes any clock.
 */
export async function doubtAboutClock({ node, tenant, transact }: Archiving, age_ms = 0): Promise<Error | undefined> {
  const file = node.folder && sweepFile(node.folder, `_archive.${tenant}`);
  const noted_ms = file && existsSync(file) && Number(readFileSync(file, 'utf8'));
  const now_ms = node.runtime.now();
  const earlier_ms = noted_ms || (await transact(({ view }) => logTime(view) ?? now_ms));
  const isNear = now_ms - earlier_ms <= Math.max(ALWAYS_NEAR_MS, age_ms / 5);
  if (file) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, `${isNear ? now_ms : earlier_ms}\n`, { mode: 0o600, flush: true });
  }
  if (isNear) return undefined;
  const [now, earlier, before] = [now_ms, earlier_ms, now_ms - age_ms].map((ms) => timeOf(ms).slice(0, 10));
  return new Error(
    `Nothing was dropped, because the clock says ${now}, and last said ${earlier}. If it is right, run permit archive once with --drop-before ${before}.`,
  );
}
