import type { Tool } from '@permit/contracts';
import { type Bundled, type Inspected, loadMcp } from '@permit/gateway';
import type { Action } from '../command.ts';
import { nameOf, type ServerOptions, type SignInOptions, serverFrom, signInOf } from '../mcp-server.ts';
import type { Output } from '../output.ts';
import { yamlLines } from '../yaml-text.ts';

export const DRAFT_HEADER = [
  "# A draft. Each effect and fact is a guess from the server's own names and hints.",
  "# An argument that facts leaves out is never checked against a card's scope.",
];

/** The tools of a draft. Each that is left out gets a warning. */
export async function draftOf(
  inspected: Inspected,
  name: string | undefined,
  out: Output,
): Promise<(Tool & { guess: string })[]> {
  const { tools, skipped } = (await loadMcp()).draftCatalog(inspected.tools, { ...inspected, name });
  for (const why of skipped) out.note(`warning: ${why}`);
  return tools;
}

export const draft: Action<ServerOptions & SignInOptions> = async (invocation) => {
  const { args, options, out } = invocation;
  const name = nameOf(options);
  const server = await serverFrom(args, options, { signIn: signInOf(invocation) });
  const inspected = await (await loadMcp()).inspect(server);
  if (inspected.sse) out.note('This server speaks the older HTTP with server-sent events. Give permit mcp --sse.');
  const tools = await draftOf(inspected, name, out);
  out.result({ tools }, [...DRAFT_HEADER, ...yamlLines({ tools })]);
};

export const bundled =
  (server: Bundled): Action<ServerOptions> =>
  async ({ options, out }) => {
    const { BUNDLED, qualified } = await loadMcp();
    const tools = BUNDLED[server].map((tool) => ({ ...tool, name: qualified(nameOf(options), tool.name) }));
    out.result({ tools }, yamlLines({ tools }));
  };
