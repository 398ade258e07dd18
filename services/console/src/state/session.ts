import { apiOver, type Identity, type KeyKind, type SignIn, type SignInStart } from '@permit/contracts';
import { batch, signal } from '@preact/signals';
import { Failure, send, token } from './api.ts';
import { takeHead } from './head.ts';
import { go, hrefOf, route } from './route.ts';
import { saved } from './saved.ts';

/** Where session storage has the credential. */
const TOKEN = 'permit-token';
const RETRY_MS = 2000;
const ENDED = 'Your session has expired, or its key has ended. Sign in again to carry on where you were.';
const SPENT_LINK =
  'This sign-in link was used already, or has expired. Start the server again for a new one, or sign in with a key.';

export type Session =
  { state: 'starting'; unreachable?: string } | { state: 'out'; why?: string } | { state: 'in'; identity: Identity };

export const session = signal<Session>({ state: 'starting' });

/** A sign-in that is under way at the identity provider, and where the person was. */
const away = saved<{ attempt: string; back: string }>('permit-sign-in');
/** The provider may still know the person who signed out or was refused, so the next sign-in has it ask again. */
const askAgain = saved<true>('permit-ask-again');
/** The person chose to leave, which is not so when a session ends by itself. */
export const signedOut = signal(false);

const holds = ({ kinds }: Identity, wanted: KeyKind[]): boolean =>
  kinds.some((kind) => kind === 'admin' || wanted.includes(kind));

export const me = (): Identity | undefined => (session.value.state === 'in' ? session.value.identity : undefined);

/** This only decides what to offer. The server judges every request. */
export function may(...kinds: KeyKind[]): boolean {
  const identity = me();
  return identity !== undefined && holds(identity, kinds);
}

const post = <T>(path: string, body: object, bearer = ''): Promise<T> =>
  send({ method: 'POST', path: `/v1/${path}`, body: JSON.stringify(body) }, bearer);

export async function signIn(bearer: string): Promise<void> {
  if (!/^[!-~]+$/.test(bearer)) throw new Error('This is not a key or a token. Paste it whole, with nothing else.');
  const asBearer = apiOver((request) => send(request, bearer));
  const identity = await asBearer.whoami();
  if (!holds(identity, ['approver', 'auditor', 'issuer'])) {
    throw new Error(
      `This credential is of kind ${identity.kinds.join(' and ')}, which has nothing to see here. Use one of an approver, an auditor, an issuer or an admin.`,
    );
  }
  takeHead(await asBearer.head());
  sessionStorage.setItem(TOKEN, bearer);
  batch(() => {
    askAgain.value = undefined;
    signedOut.value = false;
    token.value = bearer;
    session.value = { state: 'in', identity };
  });
}

export async function leaveForProvider(): Promise<void> {
  const { url, attempt } = await post<SignInStart>('sign-in/start', { fresh: askAgain.value });
  away.value = { attempt, back: hrefOf(route.value.screen, route.value.search) };
  location.assign(url);
}

function leave(why?: string): void {
  sessionStorage.removeItem(TOKEN);
  batch(() => {
    session.value = { state: 'out', why };
    token.value = undefined;
  });
}

export async function signOut(): Promise<void> {
  const bearer = token.value;
  askAgain.value = true;
  signedOut.value = true;
  leave();
  if (!bearer?.startsWith('session_')) return;
  await post('sign-out', {}, bearer).catch(() => {
    if (session.value.state === 'out')
      leave('This tab has forgotten your session, but the server could not be told. It ends there in its own time.');
  });
}

token.subscribe((bearer) => bearer === undefined && session.value.state === 'in' && leave(ENDED));

/** Tries again for as long as the server is what fails. */
async function patiently<T>(work: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Failure && (error.status === 0 || error.status >= 500))) throw error;
      session.value = { state: 'starting', unreachable: error.message };
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** The session that this page's address brings, from a one-time link or from the identity provider. */
async function arrive(): Promise<SignIn | undefined> {
  const { hash, search: callback } = location;
  const code = new URLSearchParams(hash.slice(1)).get('code');
  if (code !== null) {
    go(location.pathname + callback, { replace: true });
    return patiently(() => post<SignIn>('sign-in', { code })).catch(() => Promise.reject(new Error(SPENT_LINK)));
  }
  if (route.value.screen !== 'signed-in') return undefined;
  const begun = away.value;
  away.value = undefined;
  go(begun?.back ?? './', { replace: true });
  if (!begun) throw new Error('This sign-in did not begin in this tab, or at this address. Sign in again.');
  return post<SignIn>('sign-in/finish', { attempt: begun.attempt, callback }).catch((error: unknown) => {
    // The next try may be with another account.
    askAgain.value = true;
    throw error;
  });
}

/** Signs in with what the address brings, or else with what this tab had before a reload. */
export async function resume(): Promise<void> {
  let why: string | undefined;
  try {
    const opened = await arrive();
    if (opened) sessionStorage.setItem(TOKEN, opened.token);
  } catch (error) {
    // A spent link does not end the session that this tab already has.
    why = (error as Error).message;
  }
  const bearer = sessionStorage.getItem(TOKEN);
  if (bearer === null) return leave(why);
  await patiently(() => signIn(bearer)).catch(() => leave(why ?? ENDED));
}
