import {
  type Answer,
  type Api,
  apiOver,
  CallRequest,
  OPERATIONS,
  type OutcomeAnswer,
  REQUEST_TIMEOUT_MS,
  ReceiptRequest,
  read,
} from '@permit/contracts';
import { Batcher } from './batcher.ts';
import type { HttpConnection } from './http-connection.ts';

/** The API of a server. Calls and outcomes that are made at the same time travel together. */
export function httpApi(connection: HttpConnection): Api {
  const batcher = <Result>({ path }: { path: string }): Batcher<Result> =>
    new Batcher((body) => connection.send({ method: 'POST', path, body, timeout_ms: REQUEST_TIMEOUT_MS }));
  const calls = batcher<Answer>(OPERATIONS.call);
  const outcomes = batcher<OutcomeAnswer>(OPERATIONS.outcome);
  return {
    ...apiOver((request) => connection.send(request)),
    // These two are checked here, since one malformed item would refuse all that travel with it.
    call: async (call) => calls.add(read(CallRequest, call)),
    report: async (call, outcome) => outcomes.add(read(ReceiptRequest, { ...outcome, call })),
  };
}
