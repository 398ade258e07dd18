import { setTimeout as sleep } from 'node:timers/promises';
import type { Transport } from '@modelcontextprotocol/server';
import type { Lost } from './lost.ts';
import type { Reply } from './messages.ts';

/** How a person signs in to a remote server. */
export interface SignIn {
  /** Shows the address to open in a browser. */
  show(url: string): void;
  /** For an authorization server that registers no clients by itself. */
  client?: { id: string; secret?: string };
  port?: number;
  scope?: string;
}

export interface Login {
  /** Where the tokens are kept. */
  file: string;
  /** The command with which the user signs in, for the message when the tokens are gone. */
  command: string;
  /** Present where a person is there to sign in. */
  signIn?: SignIn;
}

/** The guarded server. */
export interface Server {
  /** A program with its arguments, or a URL. */
  command: string[];
  /** For a program: variables besides ours, and its working folder. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** For a URL. With an `Authorization` header, `login` is not used. */
  headers?: Record<string, string>;
  login?: Login;
  sse?: boolean;
}

export const isRemote = ([first = '']: string[]): boolean => /^https?:\/\//i.test(first);

/** A way to the server, and how to end it. */
export interface Link {
  transport: Transport;
  /** What an error from `transport.send` means for the request. */
  fateOf(error: unknown): Reply | Lost;
  end(): Promise<void>;
}

/** The time that a server gets to end by itself. */
export const grace = (): Promise<void> => sleep(700, undefined, { ref: false });
