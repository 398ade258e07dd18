import type { JSX } from 'preact';
import { AskingButton, type Question } from '../parts/button.tsx';
import { Icon } from '../parts/icon.tsx';
import { tell } from '../state/action.ts';
import { api } from '../state/api.ts';
import { frozen } from '../state/head.ts';

const FREEZE: Question = {
  title: 'Freeze the ledger?',
  about:
    'Every new call of this tenant is refused until an admin unfreezes it. Calls that have started are not stopped, and cards keep their budgets.',
  verb: 'Freeze the ledger',
  work: async () => tell((await api.freeze()).message),
};
const UNFREEZE: Question = {
  title: 'Unfreeze the ledger?',
  about: 'Every live card applies again at once. Revoke first any that should not.',
  verb: 'Unfreeze the ledger',
  harmless: true,
  work: async () => tell((await api.unfreeze()).message),
};

export function FreezeButton(): JSX.Element {
  return (
    <AskingButton question={frozen.value ? UNFREEZE : FREEZE}>
      {!frozen.value && <Icon name="pause" />} {frozen.value ? 'Unfreeze' : 'Freeze'}
    </AskingButton>
  );
}
