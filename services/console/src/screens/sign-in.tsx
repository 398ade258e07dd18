import type { SignInOptions } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ActionButton } from '../parts/button.tsx';
import { Notice, Spinner } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { useAction } from '../state/action.ts';
import { failedWith, send } from '../state/api.ts';
import { useQuery } from '../state/query.ts';
import { leaveForProvider, type Session, signIn } from '../state/session.ts';

function Form({ why, provider }: SignInOptions & { why?: string }): JSX.Element {
  const [fault, setFault] = useState<string>();
  const action = useAction();
  const showFault = (error: Error): void =>
    setFault(failedWith(error, 0) ? `${error.message} Check that the server runs, and try again.` : error.message);
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    const pasted = String(new FormData(event.target as HTMLFormElement).get('key'));
    void action.run('key', () => signIn(pasted.trim().replace(/^Bearer\s+/i, '')).catch(showFault));
  };
  return (
    <form class="stack" onSubmit={onSubmit}>
      <div role="alert">
        {(fault ?? why) && (
          <Notice tone={fault ? 'bad' : 'wait'}>
            <Text of={fault ?? why} />
          </Notice>
        )}
      </div>
      {provider && (
        <>
          <ActionButton
            action={action}
            name="provider"
            class="primary"
            work={() => leaveForProvider().catch(showFault)}
          >
            Sign in with {provider}
          </ActionButton>
          <p class="divider">or</p>
        </>
      )}
      <label for="key">Key or token</label>
      <input id="key" name="key" type="password" autocomplete="off" required autofocus={!provider} />
      <ActionButton action={action} name="key" class={provider ? undefined : 'primary'}>
        Sign in
      </ActionButton>
      <p class="muted">It stays in this tab. An admin makes a key with:</p>
      <p class="command">permit keys create ann --as approver</p>
    </form>
  );
}

export function SignIn({ session }: { session: Exclude<Session, { state: 'in' }> }): JSX.Element {
  const { data, error } = useQuery(session.state === 'out' ? ['sign-in'] : undefined, ({ signal }) =>
    send<SignInOptions>({ method: 'GET', path: '/v1/sign-in', signal }),
  );
  // Once the form is there it stays, with whatever was typed into it.
  const [asked, setAsked] = useState(false);
  if (!asked && (data ?? error)) setAsked(true);
  const unreachable = session.state === 'starting' && session.unreachable;
  return (
    <main class="door">
      <div class="panel">
        <h1>
          <img src="icon.svg" alt="" /> Permit Ledger
        </h1>
        {session.state === 'out' && asked ? (
          <Form why={session.why} provider={data?.provider} />
        ) : (
          <Spinner text={unreachable ? `${unreachable} This page keeps trying.` : 'Loading…'} />
        )}
      </div>
    </main>
  );
}
