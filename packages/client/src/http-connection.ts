import { Agent as HttpAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent, request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { invalid, isProblemDocument, jsonOf, Problem } from '@permit/contracts';

const DOWNLOAD_SILENCE_MS = 300_000;

/** A key or a JWT, or a function that gives the present one. */
export type KeySource = string | (() => string | Promise<string>);

/** Requests to one server, over connections that are kept open. It follows no redirect. */
export class HttpConnection {
  readonly #base: string;
  readonly #key: KeySource;
  readonly #agent: HttpAgent;
  readonly #request: typeof httpRequest;

  constructor(url: string, key: KeySource) {
    const parsed = URL.parse(url);
    if (!parsed || !/^https?:$/.test(parsed.protocol))
      throw invalid("The ledger's URL must start with http:// or https://.");
    const secure = parsed.protocol === 'https:';
    this.#base = parsed.origin + parsed.pathname.replace(/\/$/, '');
    this.#key = key;
    this.#agent = new (secure ? HttpsAgent : HttpAgent)({ keepAlive: true, timeout: 30_000 });
    this.#request = secure ? httpsRequest : httpRequest;
  }

  async #exchange(
    method: string,
    path: string,
    body: string | undefined,
    key: string,
    timeout_ms: number,
  ): Promise<[number, string]> {
    const headers = {
      authorization: `Bearer ${key}`,
      ...(body !== undefined && { 'content-type': 'application/json' }),
    };
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise((resolve, reject) => {
        const request = this.#request(this.#base + path, { method, headers, agent: this.#agent }, (response) => {
          text(response).then((answer) => resolve([response.statusCode as number, answer]), reject);
        });
        timer = setTimeout(() => request.destroy(new Error(`no answer in ${timeout_ms} ms`)), timeout_ms);
        request.on('error', reject).end(body);
      });
    } catch (cause) {
      throw this.#unreachable(cause);
    } finally {
      clearTimeout(timer);
    }
  }

  #unreachable(cause: unknown): Problem {
    const { code, message } = cause as NodeJS.ErrnoException;
    return new Problem('unavailable', `The ledger at ${this.#base} cannot be reached (${code ?? message}).`, [], {
      cause,
    });
  }

  async #presentKey(): Promise<string> {
    const key = (typeof this.#key === 'string' ? this.#key : await this.#key()).trim();
    if (/^[!-~]+$/.test(key)) return key;
    throw new Problem('unauthenticated', 'The key has characters that no key has. Copy it again.');
  }

  async send<Answer>(
    method: 'GET' | 'POST',
    path: string,
    body: string | undefined,
    timeout_ms: number,
  ): Promise<Answer> {
    return this.#read(...(await this.#exchange(method, path, body, await this.#presentKey(), timeout_ms)));
  }

  /** The bytes of a long answer in JSON Lines, as they come. */
  async *download(path: string): AsyncGenerator<Buffer> {
    const options = { headers: { authorization: `Bearer ${await this.#presentKey()}` }, agent: this.#agent };
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const request = this.#request(this.#base + path, options, resolve);
        request.setTimeout(DOWNLOAD_SILENCE_MS, () => request.destroy(new Error('it went silent')));
        request.on('error', reject).end();
      });
      if (response.statusCode === 200 && /ndjson/.test(response.headers['content-type'] ?? '')) return yield* response;
      this.#read(response.statusCode as number, await text(response));
      throw new Error('its answer is not a download');
    } catch (error) {
      throw error instanceof Problem ? error : this.#unreachable(error);
    }
  }

  #read<Answer>(status: number, answer: string): Answer {
    // A proxy's error page, or another program on that port, may not be JSON.
    const json = jsonOf(answer);
    if (status === 200 && typeof json === 'object') return json as Answer;
    if (isProblemDocument(json)) throw Problem.from(json);
    throw new Problem('unavailable', `${this.#base} answered ${status}, and not as a ledger does.`);
  }

  close(): void {
    this.#agent.destroy();
  }
}
