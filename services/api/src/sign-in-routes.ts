import { ChangeAnswer, read, SignIn, SignInRequest } from '@permit/contracts';
import type { FastifyInstance } from 'fastify';
import { parseBody } from './body.ts';
import type { Described } from './openapi.ts';
import type { SignIns } from './sign-ins.ts';

const OPEN: Described = {
  method: 'POST',
  path: '/v1/sign-in',
  name: 'signIn',
  summary: "Exchange a one-time link's code for a session's token",
  body: SignInRequest,
  answer: SignIn,
};
const END: Described = {
  method: 'POST',
  path: '/v1/sign-out',
  name: 'signOut',
  summary: 'End the session whose token is sent as the key',
  answer: ChangeAnswer,
};
export const SIGN_IN_ROUTES = [OPEN, END];

/** Anyone may ask these two, so they read very little. */
const bodyLimit = 1024;

export function addSignInRoutes(app: FastifyInstance, signIns: SignIns): void {
  app.post<{ Body: Buffer | undefined }>(OPEN.path, { bodyLimit }, async ({ body }, reply) => {
    reply.header('cache-control', 'no-store');
    return signIns.open(read(SignInRequest, parseBody(body, false)).code);
  });
  app.post(END.path, { bodyLimit }, async ({ headers }): Promise<ChangeAnswer> => {
    const changed = signIns.end(headers.authorization?.trim().split(' ').at(-1) ?? '');
    return { changed, message: changed ? 'The session has ended.' : 'There is no such session.' };
  });
}
