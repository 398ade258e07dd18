import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Duration, durationMs, timeOf } from '@permit/contracts';
import { createKeyringFile, newKeyringFile } from '@permit/ledger';
import type { Action } from '../command.ts';
import { withLedger } from '../open.ts';
import { optionOf } from '../options.ts';

export const create: Action = async ({ args: [file], out }) => {
  if (file === '-') {
    const keyring = newKeyringFile();
    return out.result(keyring, JSON.stringify(keyring));
  }
  const path = resolve(file);
  if (existsSync(path)) throw new Error(`${path} exists. A keyring is never replaced: its log would be lost with it.`);
  mkdirSync(dirname(path), { recursive: true });
  createKeyringFile(path);
  out.result({ keyring: path }, [
    `Created ${path}.`,
    'Back it up, and set PERMIT_KEYRING to a copy of it on every node.',
  ]);
};

export const rotate: Action<{ after?: string }> = async (invocation) => {
  const after = optionOf('--after', Duration.optional(), invocation.options.after);
  const from = after === undefined ? undefined : timeOf(Date.now() + durationMs(after));
  await withLedger(invocation, async ({ parts: { keyring } }) => {
    const key = keyring.rotate(from);
    invocation.out.result({ key, keyring: keyring.path, from }, [
      `Added the key ${key} to ${keyring.path}. It signs from ${from ?? 'now on'}, and the older keys still verify.`,
      'Next: copy that file to any node that has its own, take a backup, and give auditors: permit public-key',
    ]);
  });
};
