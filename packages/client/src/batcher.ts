import { isProblemDocument, LIMITS, Problem } from '@permit/contracts';

const MAX_ITEMS = 256;
/** A list goes early at this length, so that the server works on one while the next is made. */
const EARLY_ITEMS = 32;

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
  #underWay = 0;

  constructor(send: (body: string) => Promise<unknown[]>) {
    this.#send = send;
  }

  add(item: unknown): Promise<Result> {
    const json = JSON.stringify(item);
    const bytes = Buffer.byteLength(json) + 1;
    if (this.#waiting.length === MAX_ITEMS || this.#bytes + bytes > LIMITS.body_bytes) void this.#flush();
    if (this.#waiting.length === 0) setImmediate(() => this.#flush());
    this.#bytes += bytes;
    const result = new Promise<Result>((resolve, reject) => this.#waiting.push({ json, resolve, reject }));
    if (this.#waiting.length === EARLY_ITEMS && this.#underWay < 2) void this.#flush();
    return result;
  }

  async #flush(): Promise<void> {
    const waiting = this.#waiting;
    if (waiting.length === 0) return;
    this.#waiting = [];
    this.#bytes = 2;
    this.#underWay++;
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
    } finally {
      this.#underWay--;
    }
  }
}
