import {
  ChangeAnswer,
  Problem,
  read,
  SignIn,
  SignInOptions,
  SignInRequest,
  SignInReturn,
  SignInStart,
  SignInStartRequest,
} from '@permit/contracts';
import type { FastifyInstance } from 'fastify';
import { parseBody } from './body.ts';
import type { OidcSignIn } from './oidc-sign-in.ts';
import type { Described } from './openapi.ts';
import type { Sessions } from './sessions.ts';
import type { SignInLinks } from './sign-in-links.ts';

const HOUR_MS = 3_600_000;
const LINK_SESSION_MS = 2 * HOUR_MS;
/** Anyone may ask these routes, so they read very little. Some issuers' codes take 2 KiB. */
const BODY_BYTES = 16 * 1024;

export interface SignInParts {
  sessions: Sessions;
  links: SignInLinks;
  provider?: OidcSignIn;
  /** How long a session from the identity provider lasts. Default: 8 hours. */
  session_ms?: number;
}

interface SignInRoute extends Described {
  handle(parts: SignInParts, body: unknown, token: string): Promise<unknown>;
}

function providerOf({ provider }: SignInParts): OidcSignIn {
  if (provider) return provider;
  throw new Problem('not_found', 'This server signs nobody in at an identity provider. See --oidc-client-id.');
}

export const SIGN_IN_ROUTES: SignInRoute[] = [
  {
    method: 'GET',
    path: '/v1/sign-in',
    name: 'signInOptions',
    summary: 'Read whether people can sign in at an identity provider',
    answer: SignInOptions,
    handle: async ({ provider }): Promise<SignInOptions> => ({ provider: provider?.provider }),
  },
  {
    method: 'POST',
    path: '/v1/sign-in',
    name: 'signIn',
    summary: "Exchange a one-time link's code for a session's token",
    body: SignInRequest,
    answer: SignIn,
    handle: ({ sessions, links }, body) => sessions.open(links.use(read(SignInRequest, body).code), LINK_SESSION_MS),
  },
  {
    method: 'POST',
    path: '/v1/sign-in/start',
    name: 'startSignIn',
    summary: 'Get the address at which a browser signs in with the identity provider',
    body: SignInStartRequest,
    answer: SignInStart,
    handle: (parts, body) => providerOf(parts).start(read(SignInStartRequest, body ?? {}).fresh),
  },
  {
    method: 'POST',
    path: '/v1/sign-in/finish',
    name: 'finishSignIn',
    summary: "Exchange the identity provider's answer for a session's token",
    body: SignInReturn,
    answer: SignIn,
    handle: async (parts, body) => {
      const { attempt, callback } = read(SignInReturn, body);
      return parts.sessions.open(await providerOf(parts).finish(attempt, callback), parts.session_ms ?? 8 * HOUR_MS);
    },
  },
  {
    method: 'POST',
    path: '/v1/sign-out',
    name: 'signOut',
    summary: 'End the session whose token is sent as the key',
    answer: ChangeAnswer,
    handle: async ({ sessions }, _, token): Promise<ChangeAnswer> => {
      const changed = await sessions.end(token);
      return { changed, message: changed ? 'The session has ended.' : 'There is no such session.' };
    },
  },
];

export function addSignInRoutes(app: FastifyInstance, parts: SignInParts): void {
  for (const { method, path, body, handle } of SIGN_IN_ROUTES) {
    app.route<{ Body: Buffer | undefined }>({
      method,
      url: path,
      bodyLimit: BODY_BYTES,
      handler: async (request, reply) => {
        reply.header('cache-control', 'no-store');
        const token = request.headers.authorization?.trim().split(' ').at(-1) ?? '';
        return handle(parts, body && parseBody(request.body, false), token);
      },
    });
  }
}
