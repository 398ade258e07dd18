import { Agent as HttpAgent, request as httpRequest, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent, request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { type HttpRequest, invalid, isProblemDocument, jsonOf, Problem } from '@permit/contracts';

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

  /** Gives the answer's JSON or, for a download, its bytes as they come. */
  async send<Answer>({ method, path, body, timeout_ms, download, signal }: HttpRequest): Promise<Answer> {
    const headers = {
      authorization: `Bearer ${await this.#presentKey()}`,
      ...(body !== undefined && { 'content-type': 'application/json' }),
    };
    let timer: NodeJS.Timeout | undefined;
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const request = this.#request(this.#base + path, { method, headers, agent: this.#agent, signal }, resolve);
        if (download) request.setTimeout(DOWNLOAD_SILENCE_MS, () => request.destroy(new Error('it went silent')));
        else timer = setTimeout(() => request.destroy(new Error(`no answer in ${timeout_ms} ms`)), timeout_ms);
        request.on('error', reject).end(body);
      });
      const {
        statusCode: status,
        headers: { 'content-type': type },
      } = response;
      if (download && status === 200 && type?.startsWith(download.type)) return this.#bytesOf(response) as Answer;
      // A proxy's error page, or another program on that port, may not be JSON.
      const json = jsonOf(await text(response));
      if (!download && status === 200 && typeof json === 'object') return json as Answer;
      if (isProblemDocument(json)) throw Problem.from(json);
      throw new Problem('unavailable', `${this.#base} answered ${status}, and not as a ledger does.`);
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof Problem ? error : this.#unreachable(error);
    } finally {
      clearTimeout(timer);
    }
  }

  async *#bytesOf(response: IncomingMessage): AsyncGenerator<Uint8Array> {
    try {
      yield* response;
    } catch (error) {
      throw this.#unreachable(error);
    }
  }

  close(): void {
    this.#agent.destroy();
  }
}
