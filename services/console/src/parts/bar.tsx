import type { Identity } from '@permit/contracts';
import type { JSX } from 'preact';
import { frozen, trouble } from '../state/head.ts';
import { signOut } from '../state/session.ts';
import { switchTheme } from '../state/theme.ts';
import { IconButton } from './icon.tsx';
import { Text } from './text.tsx';

export function Bar({ identity }: { identity: Identity }): JSX.Element {
  const [isFrozen, failure] = [frozen.value, trouble.value];
  return (
    <header class="bar">
      <span class="brand">
        <img src="icon.svg" alt="" /> <span class="wide-only">Permit Ledger</span>
      </span>
      <span class="tenant">
        <span class="unsighted">Tenant</span> <Text of={identity.tenant} />
      </span>
      <span class="status" role="status">
        {isFrozen && (
          <span class="badge frozen">
            Frozen<span class="wide-only">: every call is refused</span>
          </span>
        )}
        <span class={failure ? 'swatch refused' : 'swatch allowed'}>{failure ? 'Offline' : 'Live'}</span>
      </span>
      <span class="actor wide-only">
        <Text of={identity.actor} /> <span class="badge plain">{identity.kinds.join(', ')}</span>
      </span>
      <IconButton icon="theme" label="Switch theme" onClick={switchTheme} />
      <IconButton icon="leave" label="Sign out" onClick={signOut} />
    </header>
  );
}
