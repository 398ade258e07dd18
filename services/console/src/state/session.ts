import type { Head, Identity, KeyKind, SignIn } from '@permit/contracts';
import { follow } from './head.ts';
import { ask, Failure, post, token } from './http.ts';
import { Store } from './store.ts';

/** Session storage outlives a reload, and ends with the tab. */
const SAVED = 'permit-token';
const RETRY_MS = 2000;

export type Session =
  | { state: 'starting'; unreachable?: string }
  | { state: 'out'; why?: 'ended' | 'link' }
  | { state: 'in'; identity: Identity };

export const session = new Store<Session>({ state: 'starting' });

const holds = ({ kinds }: Identity, wanted: KeyKind[]): boolean =>
  kinds.some((kind) => kind === 'admin' || wanted.includes(kind));

/** This only decides what to offer. The server judges every request. */
export const may = (...kinds: KeyKind[]): boolean =>
  session.value.state === 'in' && holds(session.value.identity, kinds);

export async function signIn(bearer: string): Promise<void> {
  if (!/^[!-~]+$/.test(bearer)) throw new Error('This is not a key or a token. Paste it whole, with nothing else.');
  const identity = await ask<Identity>('whoami', { bearer });
  if (!holds(identity, ['approver', 'auditor', 'issuer'])) {
    throw new Error(
      `This credential is of kind ${identity.kinds.join(' and ')}, which has nothing to see here. Use one of an approver, an auditor, an issuer or an admin.`,
    );
  }
  const head = await ask<Head>('head', { bearer });
  sessionStorage.setItem(SAVED, bearer);
  token.set(bearer);
  void follow(head);
  session.set({ state: 'in', identity });
}

export function signOut(): void {
  if (token.value?.startsWith('session_')) post('sign-out').catch(() => {});
  session.set({ state: 'out' });
  token.set(undefined);
}

token.watch(() => {
  if (token.value !== undefined) return;
  sessionStorage.removeItem(SAVED);
  if (session.value.state === 'in') session.set({ state: 'out', why: 'ended' });
});

/** Signs in with the code of a one-time link, or else with what this tab had before a reload. */
export async function resume(): Promise<void> {
  let code = new URLSearchParams(location.hash.slice(1)).get('code');
  const why = code === null ? 'ended' : 'link';
  if (code !== null) history.replaceState(null, '', location.pathname + location.search);
  session.set({ state: 'starting' });
  for (;;) {
    try {
      if (code !== null) {
        const opening = ask<SignIn>('sign-in', { body: JSON.stringify({ code }), bearer: '' });
        sessionStorage.setItem(SAVED, (await opening).token);
        code = null;
      }
      const saved = sessionStorage.getItem(SAVED);
      return saved === null
        ? session.set({ state: 'out', why: why === 'link' ? why : undefined })
        : await signIn(saved);
    } catch (error) {
      if (error instanceof Failure && (error.status === 0 || error.status >= 500)) {
        session.set({ state: 'starting', unreachable: error.message });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      } else if (code !== null) {
        // A spent link does not end the session that this tab already has.
        code = null;
      } else {
        sessionStorage.removeItem(SAVED);
        return session.set({ state: 'out', why });
      }
    }
  }
}
