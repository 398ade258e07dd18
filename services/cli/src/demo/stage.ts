import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Output } from '../output.ts';

/** A throwaway folder, a real server on it, and a narrator who reports only what happened. */
export class Stage {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'permit-demo-')));
  readonly data = join(this.folder, 'ledger');
  url = '';
  /** The running server's one-time link to its console. */
  signIn = '';
  readonly #out: Output;
  readonly #tenant: string;
  #server?: ChildProcess;

  constructor(out: Output, tenant: string) {
    this.#tenant = tenant;
    this.#out = out;
    process.once('exit', () => {
      this.#server?.kill('SIGKILL');
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** Starts the server, on the port that it had before if it ran before. */
  async start(): Promise<void> {
    const ledger = ['--tenant', this.#tenant, '--data', this.data];
    const port = URL.parse(this.url)?.port ?? '0';
    const args = [process.argv[1] as string, 'serve', '--json', '--welcome', '--port', port, ...ledger];
    const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    this.#server = server;
    for await (const line of createInterface(server.stdout)) {
      ({ url: this.url, sign_in: this.signIn } = JSON.parse(line) as { url: string; sign_in: string });
      return;
    }
    throw new Error("The demo's server did not start.");
  }

  async kill(): Promise<void> {
    const server = this.#server;
    this.#server = undefined;
    if (server?.kill('SIGKILL')) await once(server, 'exit');
  }

  heading(text: string): void {
    this.#out.say('', text);
  }

  /** Tells one step. It throws if the step did not go as the story says. */
  step(what: string, result: string, expected: string, detail?: string): void {
    const local = (text: string): string => text.replaceAll(`${this.folder}/`, '');
    this.#out.result({ step: local(what), result, detail }, [
      `  ${local(what).padEnd(52)} ${result}`,
      ...(detail ? [`      ${local(detail)}`] : []),
    ]);
    if (result !== expected) throw new Error(`The demo expected ${expected} here.`);
  }
}
