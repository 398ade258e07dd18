// What the ledger calls a server's tools. A server with a name has them as NAME/TOOL, apart from any other's.

import { ToolName } from '@permit/contracts';

export const qualified = (server: string | undefined, tool: string): string =>
  server === undefined ? tool : `${server}/${tool}`;

const percentEncoded = (text: string): string => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');

/** A name that no card could hold as it is, such as `a@1`, is percent-encoded. One that is too long has none. */
export function ledgerName(server: string | undefined, tool: unknown): string | undefined {
  if (typeof tool !== 'string' || tool === '') return undefined;
  const fits = ToolName.safeParse(tool).success && !tool.includes('%');
  const spelled = fits ? tool : tool.replace(/^[^\p{L}\p{N}_]|[^\p{L}\p{M}\p{N}_.:/-]/gu, percentEncoded);
  return ToolName.safeParse(qualified(server, spelled)).data;
}
