import { chmodSync, closeSync, copyFileSync, fsyncSync, openSync, writeFileSync } from 'node:fs';

export function syncPath(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A new file, durable, that only its owner can read. */
export const writePrivately = (path: string, text: string): void =>
  writeFileSync(path, text, { mode: 0o600, flag: 'wx', flush: true });

export function copyPrivately(from: string, to: string): void {
  copyFileSync(from, to);
  chmodSync(to, 0o600);
  syncPath(to);
}
