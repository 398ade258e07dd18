// A destination whose answers a test scripts. It deduplicates nothing, so a second request would show.

import { payCard, payTool } from './fixtures.ts';
import { listen } from './sandbox.ts';

export const hang = () => {};
export const says =
  (status, json, headers) =>
  ({ reply }) =>
    reply(status, json, headers);

/** Sends bytes for as long as they are read. */
export function endless({ response }) {
  const more = () => response.write(Buffer.alloc(256 * 1024, ' '));
  response.writeHead(200).on('drain', more);
  more();
}

export const claimsOf = ({ headers }) => JSON.parse(Buffer.from(headers.authorization.split('.')[1], 'base64url'));

/** `run`, `receipts` and `acl` answer the paths that start so, and may be replaced. `seen` has what each was sent. */
export async function destination(handlers = {}) {
  const scripted = {
    run: says(200, { paid: true }),
    receipts: says(200, { status: 'succeeded', receipt: 'r-1' }),
    acl: says(200, { tenant: 'default', allow: ['payment.send'] }),
    seen: { run: [], receipts: [], acl: [] },
    ...handlers,
  };
  const { url, close } = await listen((exchange) => {
    const { method, url, headers } = exchange.request;
    const area = url.split('/')[1];
    scripted.seen[area].push({ method, url, headers, body: exchange.body });
    return scripted[area](exchange);
  });
  const tool = (more = {}) =>
    payTool({ run: { url: `${url}/run/{to}/pay` }, receipt: { url: `${url}/receipts/{call}` }, ...more });
  return Object.assign(scripted, { url, close, tool });
}

/** Defines the destination's `pay` tool, and grants the card `pay` for it. */
export async function allowPaying(api, target, more = {}) {
  await api.apply([{ tools: [target.tool(more)], objects: { account: { url: `${target.url}/acl/{id}` } } }]);
  await api.grant([payCard({ id: 'pay', operations: [more.effect ?? 'send'] })]);
}
