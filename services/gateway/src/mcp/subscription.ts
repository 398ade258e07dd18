// `subscriptions/listen`, by which a client of revision 2026-07-28 hears of changes.

import { once } from 'node:events';
import { SUBSCRIPTION_ID_META_KEY } from '@modelcontextprotocol/server';
import { type Changes, LISTS, listChanged } from './changes.ts';
import { resourceIntent } from './content.ts';
import type { Gatekeeper } from './gatekeeper.ts';
import {
  CODES,
  type Exchange,
  type Fields,
  fieldsOf,
  type Message,
  type Reply,
  type RpcRequest,
  resultFor,
  withMeta,
  withParams,
} from './messages.ts';
import { Refusal } from './refusal.ts';
import type { Upstream } from './upstream.ts';

const ACKNOWLEDGED = 'notifications/subscriptions/acknowledged';

interface Parts {
  gatekeeper: Gatekeeper;
  upstream: Upstream;
  changes: Changes;
}

/** The server is asked to watch only the resources that may be read. It tells the client which those are. */
async function allowedOf(request: RpcRequest, gatekeeper: Gatekeeper, signal: AbortSignal): Promise<Fields> {
  const notifications = fieldsOf(request.params?.notifications);
  if (notifications.resourceSubscriptions === undefined) return notifications;
  const resourceSubscriptions: unknown[] = [];
  for (const uri of [notifications.resourceSubscriptions].flat()) {
    signal.throwIfAborted();
    const asked = await gatekeeper.ask(resourceIntent(request, uri, gatekeeper.options.name).call);
    if (asked instanceof Refusal) continue;
    await gatekeeper.report(asked, { status: 'succeeded' });
    resourceSubscriptions.push(uri);
  }
  return { ...notifications, resourceSubscriptions };
}

/** Changes to the cards are told on the same stream, which the proxy holds open itself if the server would not. */
export async function subscribe(request: RpcRequest, exchange: Exchange, parts: Parts): Promise<Reply> {
  const { gatekeeper, upstream, changes } = parts;
  const notifications = await allowedOf(request, gatekeeper, exchange.signal);
  const lists = LISTS.filter((list) => notifications[`${list}ListChanged`] === true);
  const stamp = { [SUBSCRIPTION_ID_META_KEY]: exchange.id };
  const send = (message: Message): void => exchange.notify?.(withMeta(message, stamp));
  if (lists.length > 0) await changes.offers();

  const ours = Object.fromEntries(lists.map((list) => [`${list}ListChanged`, true]));
  let served: Fields | undefined;
  const notify = (message: Message): void => {
    if (message.method === ACKNOWLEDGED) served = fieldsOf(message.params?.notifications);
    send(message.method === ACKNOWLEDGED ? withParams(message, { notifications: { ...served, ...ours } }) : message);
  };
  const stop = changes.listen((list) => served && lists.includes(list) && send(listChanged(list)));
  try {
    const { result, error } = await upstream.request(withParams(request, { notifications }), { ...exchange, notify });
    const servesNothing = error ? error.code === CODES.unknown_method : Object.keys(served ?? {}).length === 0;
    if (lists.length > 0 && servesNothing) {
      if (!served) notify({ method: ACKNOWLEDGED });
      if (!exchange.signal.aborted) await Promise.race([once(exchange.signal, 'abort'), upstream.closed]);
    } else if (error) {
      return { error };
    }
    return resultFor(request, { ...result, _meta: { ...fieldsOf(result?._meta), ...stamp } });
  } finally {
    stop();
  }
}
