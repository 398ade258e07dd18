export { buildServer, type ServerOptions } from './server.ts';
export { LINK_MINUTES, SignInLinks } from './sign-in-links.ts';
