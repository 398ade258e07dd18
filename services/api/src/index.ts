export type { OidcOptions } from './oidc.ts';

export { buildServer, type ServerOptions } from './server.ts';
export { LINK_MINUTES, SignIns } from './sign-ins.ts';
