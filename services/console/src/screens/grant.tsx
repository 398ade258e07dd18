import { asList, type GrantAnswer, OPERATIONS, type Trial } from '@permit/contracts';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fullTime } from '../format.ts';
import { ActionButton } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Editor, type Fault } from '../parts/editor.tsx';
import { Notice } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { tell, useAction } from '../state/action.ts';
import { api, type Failure, send } from '../state/api.ts';
import { saved } from '../state/saved.ts';
import { me, signedOut } from '../state/session.ts';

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

/** It outlives the dialog, a reload and the end of a session. It is dropped when its author signs out. */
const draft = saved<typeof EXAMPLE & { author?: string }>('permit-draft');
signedOut.subscribe((left) => {
  if (left) draft.value = undefined;
});

const author = (): string => `${me()?.tenant} ${me()?.actor}`;
const draftNow = (): typeof EXAMPLE => (draft.value?.author === author() ? draft.value : EXAMPLE);
function edit(change: Partial<typeof EXAMPLE>): void {
  draft.value = { ...draftNow(), ...change, author: author() };
}

type Checked = { trial?: Trial; fault?: Fault };

async function check(request: { card: string; call?: string }): Promise<Checked> {
  try {
    return { trial: await api.tryCard(request) };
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

/** What each card of the draft makes of the call. */
function Tried({ grants }: Pick<Trial, 'grants'>): JSX.Element {
  return (
    <>
      {grants.map(
        ({ id, subject, answer }, index) =>
          answer && (
            <Notice key={id} tone={({ allow: 'good', review: 'wait', deny: 'bad' } as const)[answer.decision]}>
              {grants.length > 1 && (
                <small>
                  Card {index + 1}, for <Text of={subject} />
                </small>
              )}
              <strong class="mono">{answer.reason}</strong> <Text of={answer.message} />
              {answer.owner_assumed && " The object's owner was not asked, and is assumed to agree."}
            </Notice>
          ),
      )}
    </>
  );
}

export function Grant({ onClose }: { onClose(): void }): JSX.Element {
  const texts = draftNow();
  const { card, call } = texts;
  const [checked, setChecked] = useState<Checked>({});
  const [tried, setTried] = useState<Checked & { of?: unknown }>({});
  const action = useAction((text) => setChecked({ fault: { text } }));

  useEffect(() => {
    const timer = setTimeout(async () => {
      const result = await check({ card });
      if (card === draftNow().card) setChecked(result);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [card]);

  /** The card is checked afresh, since the last check may be of an older text. */
  const whenValid = (work: () => Promise<void>) => async (): Promise<void> => {
    const result = await check({ card });
    setChecked(result);
    if (result.trial) await work();
  };
  const tryCall = whenValid(async () => setTried({ of: texts, ...(await check({ card, call })) }));
  const grant = whenValid(async () => {
    // As YAML, which only the server reads.
    const { method, path } = OPERATIONS.grant;
    const answers = asList(await send<GrantAnswer[]>({ method, path, body: card, type: 'application/yaml' }));
    if (!answers.some(({ changed }) => changed)) return;
    tell(`Granted ${answers.map(({ id, subject }) => `${id} to ${subject}`).join(', ')}.`);
    onClose();
  });
  const { trial, fault } = tried.of === texts ? tried : ({} as Checked);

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
            onInput={(text) => edit({ card: text })}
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
            onInput={(text) => edit({ call: text })}
          />
          <ActionButton action={action} name="try" work={tryCall}>
            Try the call
          </ActionButton>
          <div class="stack" aria-live="polite">
            {trial && <Tried grants={trial.grants} />}
          </div>
        </div>
      </div>
      <p class="actions">
        <button type="button" onClick={onClose}>
          Close
        </button>
        <ActionButton action={action} name="grant" class="primary" work={grant}>
          Grant
        </ActionButton>
      </p>
    </Dialog>
  );
}
