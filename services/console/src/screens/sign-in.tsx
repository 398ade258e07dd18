import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Notice, Spinner } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { Failure } from '../state/http.ts';
import { type Session, signIn } from '../state/session.ts';

const WHY = {
  ended: 'Your session has expired, or its key was revoked. Sign in again to carry on where you were.',
  link: 'This sign-in link was used already, or has expired. Start the server again for a new one, or sign in with a key.',
};

function Form({ why }: { why?: keyof typeof WHY }): JSX.Element {
  const [fault, setFault] = useState<string>();
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    const pasted = String(new FormData(event.target as HTMLFormElement).get('key'));
    signIn(pasted.trim().replace(/^Bearer\s+/i, '')).catch((error: Error) => {
      const offline = error instanceof Failure && error.status === 0;
      setFault(offline ? `${error.message} Check that the server runs, and try again.` : error.message);
    });
  };
  return (
    <form class="stack" onSubmit={onSubmit}>
      <div role="alert">
        {(fault ?? why) && (
          <Notice tone={fault ? 'bad' : 'wait'}>
            <Text of={fault ?? (why && WHY[why])} />
          </Notice>
        )}
      </div>
      <label for="key">Key or token</label>
      <input id="key" name="key" type="password" autocomplete="off" required autofocus />
      <button type="submit" class="primary">
        Sign in
      </button>
      <p class="muted">
        Use a token from your identity provider, or a key. It stays in this tab. An admin makes a key with:
      </p>
      <p class="command">permit keys create ann --as approver</p>
    </form>
  );
}

export function SignIn({ session }: { session: Exclude<Session, { state: 'in' }> }): JSX.Element {
  return (
    <main class="door">
      <div class="panel">
        <h1>
          <img src="icon.svg" alt="" /> Permit Ledger
        </h1>
        {session.state === 'out' ? (
          <Form why={session.why} />
        ) : (
          <Spinner text={session.unreachable ? `${session.unreachable} This page keeps trying.` : 'Signing in…'} />
        )}
      </div>
    </main>
  );
}
