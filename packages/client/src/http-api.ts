import * as C from '@permit/contracts';
import { Batcher } from './batcher.ts';
import type { HttpConnection } from './http-connection.ts';

const TIMEOUT_MS = 15_000;
/** For what looks through all of history, or all of the vault. */
const SCAN_TIMEOUT_MS = 3_600_000;
/** The ledger bounds a run by the tool's own timeout, and then asks for its receipt. */
const RUN_TIMEOUT_MS = C.PERIODS.longest_tool_timeout_ms + 60_000;

/** An id such as `..` would change the route. */
const segment = (id: string): string => encodeURIComponent(C.under(['id'], () => C.parse(C.Id, id)));

/** The API of a server. Calls and outcomes that are made at the same time travel together. */
export function httpApi(connection: HttpConnection): C.Api {
  const post = async <Answer>(path: string, body: unknown = {}, timeout_ms = TIMEOUT_MS): Promise<Answer> => {
    C.assertPlainJson(body);
    return connection.send('POST', `/v1/${path}`, JSON.stringify(body), timeout_ms);
  };
  const get = <Answer>(path: string, query: { wait?: string } = {}, patience_ms = TIMEOUT_MS): Promise<Answer> => {
    const pairs = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)] as [string, string]],
    );
    const timeout_ms = patience_ms + (query.wait ? C.PERIODS.longest_wait_ms : 0);
    return connection.send(
      'GET',
      `/v1/${path}${pairs.length > 0 ? '?' : ''}${new URLSearchParams(pairs)}`,
      undefined,
      timeout_ms,
    );
  };
  const calls = new Batcher<C.Answer>((body) => connection.send('POST', '/v1/calls', body, TIMEOUT_MS));
  const outcomes = new Batcher<C.OutcomeAnswer>((body) => connection.send('POST', '/v1/outcomes', body, TIMEOUT_MS));

  return {
    whoami: () => get('whoami'),
    apply: (documents) => post('catalog', documents),
    grant: (documents) => post('cards', documents),
    revokeCard: async (id) => post(`cards/${segment(id)}/revoke`),
    revokeRole: async (id) => post(`roles/${segment(id)}/revoke`),
    closeTask: async (id) => post(`tasks/${segment(id)}/close`),
    freeze: () => post('freeze'),
    unfreeze: () => post('unfreeze'),
    createKey: (key) => post('keys', key),
    revokeKey: async (name) => post(`keys/${segment(name)}/revoke`),
    keys: () => get('keys'),
    // These two are checked here, since one malformed item would refuse all that travel with it.
    call: async (call) => calls.add(C.read(C.CallRequest, call)),
    report: async (call, outcome) => outcomes.add(C.read(C.ReceiptRequest, { ...outcome, call })),
    run: (call) => post('run', call, RUN_TIMEOUT_MS),
    withdraw: async (call) => post(`calls/${segment(call)}/withdraw`),
    exceptions: (query) => get('exceptions', query as object),
    receipt: (receipt) => post('receipts', receipt),
    approve: async (call, approval) => post(`calls/${segment(call)}/approve`, approval),
    reject: async (call, rejection) => post(`calls/${segment(call)}/reject`, rejection),
    resolve: async (call, resolution) => post(`calls/${segment(call)}/resolve`, resolution),
    catalog: () => get('catalog'),
    offers: (query) => get('offers', query as object),
    getCard: async (id) => get(`cards/${segment(id)}`),
    cards: (filter) => get('cards', filter as object),
    getCall: async (id, wait) => get(`calls/${segment(id)}`, wait),
    calls: (filter) => get('calls', filter),
    story: async (call) => get(`calls/${segment(call)}/story`),
    events: (filter) => get('events', filter),
    learn: (query) => get('learn', query as object, SCAN_TIMEOUT_MS),
    erase: (request) => post('erase', request, SCAN_TIMEOUT_MS),
    retention: () => get('retention'),
    setRetention: (retention) => post('retention', retention, SCAN_TIMEOUT_MS),
    checkpoint: () => get('checkpoint'),
  };
}
