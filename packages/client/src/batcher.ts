import { isProblemDocument, LIMITS, Problem } from '@permit/contracts';

const MOST_ITEMS = 256;

interface Waiting<Result> {
  json: string;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Sends the items that arrive in one turn of the event loop as one list. */
export class Batcher<Result> {
  readonly #send: (body: string) => Promise<unknown[]>;
  #waiting: Waiting<Result>[] = [];
  #bytes = 2;

  constructor(send: (body: string) => Promise<unknown[]>) {
    this.#send = send;
  }

  add(item: unknown): Promise<Result> {
    const json = JSON.stringify(item);
    const bytes = Buffer.byteLength(json) + 1;
    if (this.#waiting.length === MOST_ITEMS || this.#bytes + bytes > LIMITS.body_bytes) void this.#flush();
    if (this.#waiting.length === 0) setImmediate(() => this.#flush());
    this.#bytes += bytes;
    return new Promise((resolve, reject) => this.#waiting.push({ json, resolve, reject }));
  }

  async #flush(): Promise<void> {
    const waiting = this.#waiting;
    if (waiting.length === 0) return;
    this.#waiting = [];
    this.#bytes = 2;
    try {
      const results = await this.#send(`[${waiting.map(({ json }) => json).join(',')}]`);
      if (!Array.isArray(results) || results.length !== waiting.length)
        throw new Problem('unavailable', 'The server did not answer as a ledger.');
      for (const [index, { resolve, reject }] of waiting.entries()) {
        const result = results[index];
        if (isProblemDocument(result)) reject(Problem.from(result));
        else resolve(result as Result);
      }
    } catch (error) {
      for (const { reject } of waiting) reject(error);
    }
  }
}
