import { type Api, apiOver, type HttpRequest, type Page, type ProblemDocument } from '@permit/contracts';
import { signal } from '@preact/signals';

const TIMEOUT_MS = 40_000;
const MAX_PAGES = 4;

/** The key or token that requests carry. It is dropped as soon as the server refuses it. */
export const token = signal<string>();

/** A request that did not succeed. With no answer from the server, `status` is 0. */
export class Failure extends Error {
  readonly status: number;
  readonly problem?: ProblemDocument & { line?: number };

  constructor(status: number, problem?: Failure['problem']) {
    const fallback = status === 0 ? 'The ledger cannot be reached.' : `The server answered with status ${status}.`;
    super(problem?.detail ?? fallback);
    this.status = status;
    this.problem = problem;
  }
}

export const failedWith = (error: unknown, status: number): boolean =>
  error instanceof Failure && error.status === status;

function unanswered(): never {
  throw new Failure(0);
}

interface Request extends Omit<HttpRequest, 'timeout_ms'> {
  timeout_ms?: number;
  /** The body's media type. */
  type?: string;
}

/** Gives the answer's JSON, or a `Blob` for a download. */
export async function send<T>(request: Request, bearer = token.peek()): Promise<T> {
  const { method, path, body, type = 'application/json', timeout_ms = 0, download } = request;
  // A download takes as long as the log is long.
  const timeouts = download ? [] : [AbortSignal.timeout(Math.max(timeout_ms, TIMEOUT_MS))];
  // The path is made relative, so that the console also works beneath a proxy's prefix.
  const response = await fetch(`.${path}`, {
    method,
    headers: { ...(bearer && { authorization: `Bearer ${bearer}` }), ...(body && { 'content-type': type }) },
    body,
    mode: 'same-origin',
    redirect: 'error',
    cache: 'no-store',
    signal: AbortSignal.any(request.signal ? [request.signal, ...timeouts] : timeouts),
  }).catch(unanswered);
  if (response.ok) return (download ? response.blob() : response.json()).catch(unanswered);
  const problem = (await response.json().catch(() => undefined)) as Failure['problem'];
  if (response.status === 401 && bearer === token.peek()) token.value = undefined;
  throw new Failure(response.status, problem);
}

export const api: Api = apiOver(send);

/** Reads one page of a list, with `list({ limit, after })`. */
export type List<Item> = (page: { limit: number; after?: number }) => Promise<Page<Item>>;

/** A page may be short before the end of a list. This fills it, but looks only so far into a long history. */
export async function fullPage<Item>(list: List<Item>, limit: number, after?: number): Promise<Page<Item>> {
  const page = await list({ limit, after });
  for (let pages = 1; pages < MAX_PAGES && page.next !== null && page.items.length < limit; pages++) {
    const more = await list({ after: page.next, limit: limit - page.items.length });
    page.items.push(...more.items);
    page.next = more.next;
  }
  return page;
}
