import type { Worker } from 'node:worker_threads';
import type { Database, Layout } from './database.ts';
import { openDatabase, sqliteCode } from './database.ts';

/** How one kind of database is written, on whichever thread. Inputs and outputs must survive a structured clone. */
export interface WriterKind<Input, Output> {
  name: string;
  layout: Layout;
  prepare(database: Database): (input: Input) => Output;
}

export interface Writer<Input, Output> {
  write(input: Input): Promise<Output>;
  close(): Promise<void>;
}

type Request = { id: number; handle: number } & ({ kind: string; path: string; input: unknown } | { close: true });
type Reply = { id: number; output?: unknown; error?: { message: string; code: string } };

/** Writes on a worker, so that waiting for the disk stalls no request. The worker must call `serveWrites`. */
export class WriterThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #count = 0;

  /** The worker catches what a write throws. Anything else is left uncaught, and ends the process. */
  constructor(worker: Worker) {
    this.#worker = worker;
    worker.on('message', (reply: Reply) => {
      this.#waiting.get(reply.id)?.(reply);
      this.#waiting.delete(reply.id);
    });
  }

  #ask<Output>(request: Request): Promise<Output> {
    return new Promise((resolve, reject) => {
      this.#waiting.set(request.id, ({ output, error }) =>
        error ? reject(Object.assign(new Error(error.message), { code: error.code })) : resolve(output as Output),
      );
      this.#worker.postMessage(request);
    });
  }

  open<Input, Output>(kind: WriterKind<Input, Output>, path: string): Writer<Input, Output> {
    const handle = ++this.#count;
    return {
      write: (input) => this.#ask({ id: ++this.#count, handle, kind: kind.name, path, input }),
      close: () => this.#ask({ id: ++this.#count, handle, close: true }),
    };
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }
}

/** A writer on `thread` or, without one, on the caller's own connection. */
export function openWriter<Input, Output>(
  kind: WriterKind<Input, Output>,
  database: Database,
  thread?: WriterThread,
): Writer<Input, Output> {
  if (thread) return thread.open(kind, database.name);
  let write: ((input: Input) => Output) | undefined;
  return {
    write: async (input) => {
      write ??= kind.prepare(database);
      return write(input);
    },
    close: async () => {},
  };
}

/** The worker's side: turns each request into its reply. */
export function serveWrites(kinds: WriterKind<never, unknown>[]): (request: Request) => Reply {
  const open = new Map<number, { database: Database; write: (input: never) => unknown }>();
  const serve = (request: Request): unknown => {
    let writer = open.get(request.handle);
    if ('close' in request) {
      writer?.database.close();
      return open.delete(request.handle);
    }
    if (!writer) {
      const kind = kinds.find(({ name }) => name === request.kind) as WriterKind<never, unknown>;
      const database = openDatabase(request.path, kind.layout);
      writer = { database, write: kind.prepare(database) };
      open.set(request.handle, writer);
    }
    return writer.write(request.input as never);
  };
  return (request) => {
    try {
      return { id: request.id, output: serve(request) };
    } catch (error) {
      return { id: request.id, error: { message: (error as Error).message, code: sqliteCode(error) } };
    }
  };
}
