import type { GrantAnswer, Trial } from '@permit/contracts';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fullTime } from '../format.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Editor, type Fault } from '../parts/editor.tsx';
import { Notice } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { tell, useAction } from '../state/action.ts';
import { ask, type Failure, post, token } from '../state/http.ts';
import { Store, useStore } from '../state/store.ts';

const PAUSE_MS = 300;
const EXAMPLE = {
  card: `subject: log-analyzer
tools: [fs.read]
operations: [read]
scope:
  paths: [/workspace/logs/*.json]
limit:
  calls: 20
ttl: 1h`,
  call: `tool: fs.read
operation: read
resource: /workspace/logs/app.json`,
};

/** It outlives the dialog, so that a stray Escape loses nothing. */
const draft = new Store(EXAMPLE);
token.watch(() => draft.set(EXAMPLE));

type Checked = { trial?: Trial; fault?: Fault };

async function check(request: { card: string; call?: string }): Promise<Checked> {
  try {
    return { trial: await post<Trial>('trials', request) };
  } catch (error) {
    const { message, problem } = error as Failure;
    return { fault: { text: message.replace(/^(card|call)(\.|: )/, ''), line: problem?.line } };
  }
}

function Preview({ grants }: Pick<Trial, 'grants'>): JSX.Element {
  return (
    <>
      {grants.flatMap(({ id, subject, tools, expires_at, changed, warnings }) => [
        <Notice key={id} tone={changed ? 'good' : 'wait'}>
          <Text
            of={changed ? `Valid: a card for ${subject} on ${tools.join(', ')}` : `This was granted before, as ${id}`}
          />
          {changed ? `, until ${fullTime(expires_at)}.` : '. For a fresh card, give it a new id.'}
        </Notice>,
        ...warnings.map((warning) => (
          <Notice key={id + warning} tone="wait">
            <Text of={warning} />
          </Notice>
        )),
      ])}
    </>
  );
}

function Tried({ answer }: Required<Pick<Trial, 'answer'>>): JSX.Element {
  const { decision, reason, message, owner_assumed } = answer;
  return (
    <Notice tone={({ allow: 'good', review: 'wait', deny: 'bad' } as const)[decision]}>
      <strong class="mono">{reason}</strong> <Text of={message} />
      {owner_assumed && " The object's owner was not asked, and is assumed to agree."}
    </Notice>
  );
}

export function Grant({ onClose }: { onClose(): void }): JSX.Element {
  const { card, call } = useStore(draft);
  const [checked, setChecked] = useState<Checked>({});
  const [tried, setTried] = useState<Checked & { of?: unknown }>({});
  const [, act] = useAction((text) => setChecked({ fault: { text } }));

  useEffect(() => {
    const timer = setTimeout(async () => {
      const result = await check({ card });
      if (card === draft.value.card) setChecked(result);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [card]);

  /** The card is checked afresh, since the last check may be of an older text. */
  const whenValid = (work: () => Promise<void>) => (): void =>
    act(async () => {
      const result = await check({ card });
      setChecked(result);
      if (result.trial) await work();
    });
  const tryCall = whenValid(async () => setTried({ of: draft.value, ...(await check({ card, call })) }));
  const grant = whenValid(async () => {
    const answers = [await ask<GrantAnswer | GrantAnswer[]>('cards', { body: card, type: 'application/yaml' })].flat();
    if (!answers.some(({ changed }) => changed)) return;
    tell(`Granted ${answers.map(({ id, subject }) => `${id} to ${subject}`).join(', ')}.`);
    onClose();
  });
  const { trial, fault } = tried.of === draft.value ? tried : ({} as Checked);

  return (
    <Dialog shape="wide" title="Grant a card" onClose={onClose}>
      <div class="pair">
        <div class="stack">
          <Editor
            label="Card or task manifest"
            hint="YAML or JSON. It is checked as you type."
            value={card}
            leastLines={12}
            fault={checked.fault}
            onInput={(text) => draft.set({ call, card: text })}
          />
          {checked.trial && <Preview grants={checked.trial.grants} />}
        </div>
        <div class="stack">
          <Editor
            label="A call to try"
            hint="It is judged by the draft. Nothing is recorded or run."
            value={call}
            leastLines={6}
            fault={fault}
            onInput={(text) => draft.set({ card, call: text })}
          />
          <button type="button" onClick={tryCall}>
            Try the call
          </button>
          <div aria-live="polite">{trial?.answer && <Tried answer={trial.answer} />}</div>
        </div>
      </div>
      <p class="actions">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={grant}>
          Grant
        </button>
      </p>
    </Dialog>
  );
}
