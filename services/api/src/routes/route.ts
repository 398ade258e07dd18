import type * as C from '@permit/contracts';
import type { Session } from '@permit/ledger';
import type * as z from 'zod';

export interface RouteInput {
  id: string;
  body: unknown;
  query: unknown;
  /** Aborted when the client has gone. */
  signal(): AbortSignal;
}

/** One entry gives a route and its part of the OpenAPI document. The ledger checks input with the same schemas. */
export interface Route {
  method: 'GET' | 'POST';
  path: string;
  name: string;
  summary: string;
  /** The kinds of key, besides `admin`, that the ledger accepts here. */
  keys: C.KeyKind[];
  body?: z.ZodType;
  query?: z.ZodObject;
  answer: z.ZodType;
  /** The body may be YAML. */
  documents?: true;
  /** The answer is a stream, to be saved as a file. */
  download?: { type: string; name: string };
  /** It takes rights away, so it is served even under overload. */
  urgent?: true;
  handle(session: Session, input: RouteInput): Promise<unknown>;
}
