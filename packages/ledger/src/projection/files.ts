// A tenant's projection is the newest file in its folder. A name is never used twice, so a file can be replaced
// while other processes still have the old one open.

import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECTION_VERSION } from './writer.ts';

const NAME = /^v(\d+)-(\d+)\.db/;
const DRAFT = /^draft-(\d+)-/;

function numbersIn(folder: string): number[] {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return readdirSync(folder).flatMap((name) => {
    const [whole, version, number] = NAME.exec(name) ?? [];
    return whole === name && Number(version) === PROJECTION_VERSION ? [Number(number)] : [];
  });
}

const pathOf = (folder: string, number: number): string => join(folder, `v${PROJECTION_VERSION}-${number}.db`);

/** A path that is newer than every file there. */
export const nextFile = (folder: string): string => pathOf(folder, Math.max(Date.now(), ...numbersIn(folder)) + 1);

export function newestFile(folder: string): string | undefined {
  const numbers = numbersIn(folder);
  return numbers.length > 0 ? pathOf(folder, Math.max(...numbers)) : undefined;
}

/** A path at which this process can build a file that no other will open. */
export function draftFile(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return join(folder, `draft-${process.pid}-${randomBytes(4).toString('hex')}.db`);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what `path` has superseded, earlier versions included, and the drafts of processes that were killed. */
export function removeOlderFiles(folder: string, path: string): void {
  const kept = Number(NAME.exec(path.slice(folder.length + 1))?.[2]);
  for (const name of readdirSync(folder)) {
    const [, version, number] = NAME.exec(name) ?? [];
    const superseded =
      Number(version) < PROJECTION_VERSION || (Number(version) === PROJECTION_VERSION && Number(number) < kept);
    const maker = DRAFT.exec(name)?.[1];
    if (superseded || (maker !== undefined && !isRunning(Number(maker)))) rmSync(join(folder, name), { force: true });
  }
}
