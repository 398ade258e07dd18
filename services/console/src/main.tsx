import './no-eval.ts';
import { type JSX, render } from 'preact';
import { SignIn } from './screens/sign-in.tsx';
import { Shell } from './shell.tsx';
import { resume, session } from './state/session.ts';
import { applyTheme } from './state/theme.ts';

function App(): JSX.Element {
  const present = session.value;
  return present.state === 'in' ? <Shell identity={present.identity} /> : <SignIn session={present} />;
}

applyTheme();
// A link that is pasted into an open tab changes only the fragment.
addEventListener('hashchange', () => location.hash.includes('code=') && location.reload());
session.subscribe(({ state }) => {
  if (state !== 'in') document.title = 'Sign in · Permit Ledger';
});
void resume();
render(<App />, document.body);
