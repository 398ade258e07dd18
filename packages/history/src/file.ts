import { type DatabaseThread, type JobRunner, openDatabase, openJob } from '@permit/store';
import { asProjectionError, Connection, LAYOUT, ProjectionError } from './connection.ts';
import { type Extract, type ExtractRequest, historyExtractor } from './extract.ts';
import { historyReader, type SearchRequest } from './searches.ts';
import { historyWriter, type Save, type SaveResult } from './writer.ts';

/** Without a thread, the work is done on the caller's. */
export interface HistoryThreads {
  writer?: DatabaseThread;
  reader?: DatabaseThread;
}

/** One open file, which all tenants share. Each method throws `ProjectionError`. */
export class HistoryFile {
  /** For reading rows by their keys, which a decision cannot wait for. */
  readonly connection: Connection;
  readonly savesOnThread: boolean;
  readonly #writer: JobRunner<Save[], SaveResult[]>;
  readonly #reader: JobRunner<SearchRequest, unknown>;
  readonly #extractor: JobRunner<ExtractRequest, Extract>;
  #next?: { saves: Save[]; results: Promise<SaveResult[]> };
  #writing: Promise<unknown> = Promise.resolve();
  #closed?: Promise<void>;

  constructor(path: string, { writer, reader }: HistoryThreads = {}) {
    try {
      this.connection = new Connection(openDatabase(path, LAYOUT));
    } catch (error) {
      throw asProjectionError(error);
    }
    this.savesOnThread = writer !== undefined;
    this.#writer = openJob(historyWriter, this.connection.database, writer);
    this.#reader = openJob(historyReader, this.connection.database, reader);
    this.#extractor = openJob(historyExtractor, this.connection.database, reader);
  }

  get path(): string {
    return this.connection.database.name;
  }

  async #run<Input, Output>(job: JobRunner<Input, Output>, input: Input): Promise<Output> {
    if (this.#closed) throw new ProjectionError('stale', 'its file was replaced');
    return job.run(input).catch((error: unknown) => {
      throw asProjectionError(error);
    });
  }

  /** The saves that come during one write share the next. */
  async save(save: Save): Promise<void> {
    if (!this.#next) {
      const saves: Save[] = [];
      const results = this.#writing.then(() => {
        this.#next = undefined;
        return this.#run(this.#writer, saves);
      });
      this.#writing = results.catch(() => {});
      this.#next = { saves, results };
    }
    const index = this.#next.saves.push(save) - 1;
    const failure = (await this.#next.results)[index];
    if (failure) throw new ProjectionError(failure.code, failure.message);
  }

  search(request: SearchRequest): Promise<unknown> {
    return this.#run(this.#reader, request);
  }

  extract(request: ExtractRequest): Promise<Extract> {
    return this.#run(this.#extractor, request);
  }

  close(): Promise<void> {
    // This connection goes last, and so is the one that folds the write-ahead log into the file.
    this.#closed ??= Promise.all([this.#writer.close(), this.#reader.close(), this.#extractor.close()]).then(() => {
      this.connection.database.close();
    });
    return this.#closed;
  }
}
