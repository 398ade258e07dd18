// How a person gets a session, with a one-time link or at an identity provider.

import * as z from 'zod';

export const SignInOptions = z.object({
  /** The host of the identity provider, if people can sign in at one. */
  provider: z.string().optional(),
});

export const SignInRequest = z.strictObject({ code: z.string().max(200) });

export const SignInStartRequest = z.strictObject({
  /** Have the provider ask who the person is, even if it knows. */
  fresh: z.boolean().default(false),
});

/** The browser goes to `url`, and keeps `attempt` to itself until it is back. */
export const SignInStart = z.object({ url: z.string(), attempt: z.string() });

export const SignInReturn = z.strictObject({
  attempt: z.string().regex(/^[\w-]{43}$/, 'must be the attempt that the start of this sign-in gave'),
  /** The query with which the provider sent the browser back. */
  callback: z.string(),
});

export const SignIn = z.object({ token: z.string(), actor: z.string(), expires_at: z.string() });

export type SignInOptions = z.infer<typeof SignInOptions>;
export type SignInStart = z.infer<typeof SignInStart>;
export type SignIn = z.infer<typeof SignIn>;
