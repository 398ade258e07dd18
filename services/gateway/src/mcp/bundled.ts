// The servers whose catalogs are written already. Those have no fingerprints, which belong to one release of a server.

import type { Tool } from '@permit/contracts';
import { FILESYSTEM_TOOLS } from './filesystem.ts';
import { fingerprintsOf } from './fingerprint.ts';
import { GIT_TOOLS } from './git.ts';
import { type Fields, fieldsOf } from './messages.ts';
import { qualified } from './names.ts';

export const BUNDLED = { filesystem: FILESYSTEM_TOOLS, git: GIT_TOOLS };
export type Bundled = keyof typeof BUNDLED;

const BY_SERVER_NAME = new Map<unknown, Bundled>([
  ['secure-filesystem-server', 'filesystem'],
  ['mcp-git', 'git'],
]);

export const bundledFor = (serverInfo: unknown): Bundled | undefined => BY_SERVER_NAME.get(fieldsOf(serverInfo).name);

/** The bundled tools that this server has, each with the fingerprint that it shows now. */
export const pinnedTo = (bundled: Bundled, definitions: Fields[], server?: string): Tool[] =>
  BUNDLED[bundled].flatMap((tool) => {
    const definition = definitions.find(({ name }) => name === tool.name);
    return definition
      ? [{ ...tool, name: qualified(server, tool.name), upstream: fingerprintsOf(definition).meaning }]
      : [];
  });
