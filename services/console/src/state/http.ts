import type { Page, ProblemDocument } from '@permit/contracts';
import { Store } from './store.ts';

const TIMEOUT_MS = 40_000;
const MOST_PAGES = 4;

export type Params = Record<string, string | number | boolean | undefined>;

/** The key or token that requests carry. It is dropped as soon as the server refuses it. */
export const token = new Store<string | undefined>(undefined);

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

interface Options {
  params?: Params;
  body?: string;
  type?: string;
  bearer?: string;
  /** For what takes as long as the log is long. */
  patient?: boolean;
}

/** Paths are relative, so that the console also works beneath a proxy's prefix. */
export async function send(path: string, options: Options = {}): Promise<Response> {
  const { params = {}, body, type = 'application/json', bearer = token.value, patient } = options;
  const query = new URLSearchParams(
    Object.entries(params).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  ).toString();
  const response = await fetch(`v1/${path}${query && `?${query}`}`, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { ...(bearer && { authorization: `Bearer ${bearer}` }), ...(body && { 'content-type': type }) },
    body,
    mode: 'same-origin',
    redirect: 'error',
    cache: 'no-store',
    signal: patient ? undefined : AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Failure(0);
  });
  if (response.ok) return response;
  const problem = (await response.json().catch(() => undefined)) as Failure['problem'];
  if (response.status === 401 && bearer === token.value) token.set(undefined);
  throw new Failure(response.status, problem);
}

export async function ask<T>(path: string, options?: Options): Promise<T> {
  return (await send(path, options)).json().catch(() => {
    throw new Failure(0);
  });
}

export const get = <T>(path: string, params?: Params): Promise<T> => ask(path, { params });
export const post = <T>(path: string, body: object = {}): Promise<T> => ask(path, { body: JSON.stringify(body) });

/** An id may hold any character, and must stay one segment. */
export const pathOf = (list: 'calls' | 'cards', id: string, action = ''): string =>
  `${list}/${encodeURIComponent(id)}${action && `/${action}`}`;

/** A page may be short before the end of a list. This fills it, but looks only so far into a long history. */
export async function getPage<Item>(path: string, params: Params, limit: number): Promise<Page<Item>> {
  const page = await get<Page<Item>>(path, { ...params, limit });
  for (let pages = 1; pages < MOST_PAGES && page.next !== null && page.items.length < limit; pages++) {
    const more = await get<Page<Item>>(path, { ...params, after: page.next, limit: limit - page.items.length });
    page.items.push(...more.items);
    page.next = more.next;
  }
  return page;
}
