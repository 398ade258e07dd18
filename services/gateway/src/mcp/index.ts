export { changedSince } from './definitions.ts';
export { draftCatalog } from './draft.ts';
export { FILESYSTEM_TOOLS, foldersIn, isFilesystemServer, pinnedTo } from './filesystem.ts';
export type { ProxyOptions } from './gatekeeper.ts';
export { inspect } from './inspect.ts';
export { type ListenOptions, listen } from './listener.ts';
export { serveStdio } from './stdio.ts';
