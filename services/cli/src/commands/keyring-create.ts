import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { createKeyringFile, newKeyringFile } from '@permit/ledger';
import type { Action } from '../command.ts';

export const create: Action = async ({ args: [file = ''], out }) => {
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
