import { statSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { type Database, type Layout, openDatabase, sqliteCode } from './database.ts';

/** Work on one kind of database, which can be done on any thread. Inputs and outputs must survive a structured clone. */
export interface DatabaseJob<Input, Output> {
  name: string;
  layout: Layout;
  prepare(database: Database): (input: Input) => Output;
}

export interface JobRunner<Input, Output> {
  run(input: Input): Promise<Output>;
  close(): Promise<void>;
}

type Request = { handle: number } & ({ job: string; path: string; input: unknown } | { close: true });
type Reply = { output?: unknown; error?: { message: string; code: string } };

/** A worker that starts on first use. Its script must call `serveJobs`, and gets `role` as its `workerData`. */
export class DatabaseThread {
  readonly #script: URL;
  readonly #role: string;
  /** The worker answers in order. */
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #worker?: Worker;
  #handles = 0;

  constructor(script: URL, role: string) {
    this.#script = script;
    this.#role = role;
  }

  /** The worker catches what a job throws. Anything else is left uncaught, and ends the process. */
  start(): Worker {
    // What a worker is sent is garbage as soon as the job is done, so a small heap costs it nothing.
    const options = { workerData: this.#role, resourceLimits: { maxYoungGenerationSizeMb: 12 } };
    this.#worker ??= new Worker(this.#script, options).on('message', (reply: Reply) => this.#waiting.shift()?.(reply));
    return this.#worker;
  }

  #ask<Output>(request: Request): Promise<Output> {
    return new Promise((resolve, reject) => {
      this.start().postMessage(request);
      this.#waiting.push(({ output, error }) =>
        error ? reject(Object.assign(new Error(error.message), { code: error.code })) : resolve(output as Output),
      );
    });
  }

  open<Input, Output>({ name }: DatabaseJob<Input, Output>, path: string): JobRunner<Input, Output> {
    const handle = ++this.#handles;
    return {
      run: (input) => this.#ask({ handle, job: name, path, input }),
      close: async () => this.#worker && this.#ask({ handle, close: true }),
    };
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
  }
}

/** Runs a job on `thread` or, without one, on the caller's own connection. */
export function openJob<Input, Output>(
  job: DatabaseJob<Input, Output>,
  database: Database,
  thread?: DatabaseThread,
): JobRunner<Input, Output> {
  if (thread) return thread.open(job, database.name);
  let run: ((input: Input) => Output) | undefined;
  return {
    run: async (input) => {
      run ??= job.prepare(database);
      return run(input);
    },
    close: async () => {},
  };
}

/** The worker's side: turns each request into its reply. */
export function serveJobs(jobs: DatabaseJob<never, unknown>[]): (request: Request) => Reply {
  const open = new Map<number, { database: Database; run: (input: never) => unknown }>();
  const serve = (request: Request): unknown => {
    let runner = open.get(request.handle);
    if ('close' in request) {
      runner?.database.close();
      return void open.delete(request.handle);
    }
    if (!runner) {
      const job = jobs.find(({ name }) => name === request.job) as DatabaseJob<never, unknown>;
      // This throws if the file was deleted. An empty one in its place would not be the one that the caller has open.
      statSync(request.path);
      const database = openDatabase(request.path, job.layout);
      runner = { database, run: job.prepare(database) };
      open.set(request.handle, runner);
    }
    return runner.run(request.input as never);
  };
  return (request) => {
    try {
      return { output: serve(request) };
    } catch (error) {
      return { error: { message: (error as Error).message, code: sqliteCode(error) } };
    }
  };
}
