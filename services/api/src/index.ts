export type { OidcOptions } from './oidc.ts';
export { buildServer } from './server.ts';
export { LINK_MINUTES, SignIns } from './sign-ins.ts';
