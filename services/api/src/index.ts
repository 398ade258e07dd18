export type { OidcOptions } from './oidc.ts';
export { ROUTES, type Route } from './routes.ts';
export { buildServer, type ServerOptions } from './server.ts';
export { LINK_MINUTES, SignIns } from './sign-ins.ts';
