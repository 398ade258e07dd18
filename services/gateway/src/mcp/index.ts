export { BUNDLED, type Bundled, bundledFor, pinnedTo } from './bundled.ts';
export { PROMPT_TOOL, RESOURCE_TOOL } from './content.ts';
export { changedSince } from './definitions.ts';
export { draftCatalog } from './draft.ts';
export { foldersIn } from './filesystem.ts';
export { fingerprintsOf } from './fingerprint.ts';
export type { ProxyOptions } from './gatekeeper.ts';
export { repositoryOf } from './git.ts';
export { type Inspected, inspect } from './inspect.ts';
export { type ListenOptions, listen } from './listener.ts';
export { ledgerName, qualified } from './names.ts';
export { isRemote, type Login, type Server, type SignIn } from './server.ts';
export { serveStdio } from './stdio.ts';

export const loadOAuth = (): Promise<typeof import('./oauth.ts')> => import('./oauth.ts');
