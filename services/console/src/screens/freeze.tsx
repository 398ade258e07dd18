import type { ChangeAnswer } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../parts/dialog.tsx';
import { Icon } from '../parts/icon.tsx';
import { tell, useAction } from '../state/action.ts';
import { frozen } from '../state/head.ts';
import { post } from '../state/http.ts';
import { useStore } from '../state/store.ts';

const CHANGES = {
  freeze: {
    verb: 'Freeze',
    effect:
      'Every new call of this tenant is refused until an admin unfreezes it. Calls that have started are not stopped, and cards keep their budgets.',
  },
  unfreeze: { verb: 'Unfreeze', effect: 'Every live card applies again at once. Revoke first any that should not.' },
};

export function FreezeButton(): JSX.Element {
  const offered = useStore(frozen) ? 'unfreeze' : 'freeze';
  // Fixed when the question opens, so that another admin's freeze cannot turn it into its opposite.
  const [asked, ask] = useState<keyof typeof CHANGES>();
  const [, act] = useAction();
  const confirm = (change: keyof typeof CHANGES): void => {
    ask(undefined);
    act(async () => tell((await post<ChangeAnswer>(change)).message));
  };
  return (
    <>
      <button type="button" onClick={() => ask(offered)}>
        {offered === 'freeze' && <Icon name="pause" />} {CHANGES[offered].verb}
      </button>
      {asked && (
        <Dialog shape="box" title={`${CHANGES[asked].verb} the ledger?`} onClose={() => ask(undefined)}>
          <p>{CHANGES[asked].effect}</p>
          <p class="actions">
            <button type="button" onClick={() => ask(undefined)}>
              Cancel
            </button>
            <button type="button" class={asked === 'freeze' ? 'grave' : 'primary'} onClick={() => confirm(asked)}>
              {CHANGES[asked].verb} the ledger
            </button>
          </p>
        </Dialog>
      )}
    </>
  );
}
