import type { Checkpoint, Verification } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { amount, counted, fullTime } from '../format.ts';
import { ActionButton } from '../parts/button.tsx';
import { Icon } from '../parts/icon.tsx';
import { Fact, Heading, Panel } from '../parts/layout.tsx';
import { Empty, Notice, Pending } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { useAction } from '../state/action.ts';
import { api, failedWith } from '../state/api.ts';
import { now } from '../state/head.ts';
import { useQuery } from '../state/query.ts';
import { me } from '../state/session.ts';

const KEEP_URL_MS = 60_000;

/** A plain link could not carry the credential, except in its URL. */
function save(blob: Blob, download: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

function Newest({ checkpoint }: { checkpoint: Checkpoint }): JSX.Element {
  const { tenant, seq, hash, key, signature } = checkpoint;
  const download = (): void => save(new Blob([`${JSON.stringify(checkpoint)}\n`]), 'checkpoint.json');
  return (
    <Panel title="Newest checkpoint">
      <dl class="facts">
        <Fact name="Covers">
          Events 1 to {amount(seq)} of <Text of={tenant} />
        </Fact>
        <Fact name="Hash" of={hash} mono />
        <Fact name="Key" of={key} mono />
        <Fact name="Signature" of={signature} mono />
      </dl>
      <p class="muted">Keep one away from this server. It shows later whether history was cut or restored.</p>
      <button type="button" onClick={download}>
        <Icon name="download" /> Save the checkpoint
      </button>
    </Panel>
  );
}

type Found = Verification & { at_ms: number };

function Verify({ found, onFound }: { found?: Found; onFound(found?: Found): void }): JSX.Element {
  const action = useAction();
  const verify = async (): Promise<void> => {
    onFound(undefined);
    onFound({ ...(await api.verify()), at_ms: now() });
  };
  return (
    <Panel title="Verification">
      <p class="muted">The server reads every event again, and checks the hash chain and its signatures.</p>
      <ActionButton action={action} name="verify" class="primary" work={verify}>
        Verify the log
      </ActionButton>
      <div class="stack" aria-live="polite">
        {found && (
          <Notice tone={found.verified ? 'good' : 'bad'}>
            {found.verified ? (
              `Verified: ${counted(found.events, 'event')}, chained and signed.`
            ) : (
              <Text of={found.message} />
            )}
            <small>Checked {fullTime(found.at_ms)}</small>
          </Notice>
        )}
        {found?.recoveries.map(({ seq, at, by, after, cause }) => (
          <Notice key={seq} tone="wait">
            History has a gap after event {after}, which <Text of={by} /> recorded on {fullTime(at)}:{' '}
            <Text of={cause} />
          </Notice>
        ))}
      </div>
    </Panel>
  );
}

/** A damaged log cannot be exported, so this takes the export's place. */
function NextSteps(): JSX.Element {
  return (
    <Panel title="What to do next">
      <p>Tell an administrator. On a node, they first copy the log as it is, which keeps the evidence:</p>
      <p class="command">permit backup damaged-log</p>
      <p>
        They then close the intruder's access, if there was one. If no backup can put the changed event back, this sets
        aside every event after the last proven one:
      </p>
      <p class="command">permit recover --tenant {me()?.tenant}</p>
      <p class="muted">Until then this tenant's calls are refused, and its log cannot be exported.</p>
    </Panel>
  );
}

function Export(): JSX.Element {
  const action = useAction();
  // In a browser, the client gives a download as a Blob.
  const download = async (): Promise<void> => save((await api.export()) as unknown as Blob, 'permit-export.jsonl');
  return (
    <Panel title="Export">
      <p class="muted">Every event and a signed checkpoint, with no payloads. Anyone can check it offline:</p>
      <p class="command">permit verify permit-export.jsonl --public-key keys.json</p>
      <p class="actions">
        <ActionButton action={action} name="export" work={download}>
          <Icon name="download" /> Download the export
        </ActionButton>
        <a class="button" href=".well-known/jwks.json" download="keys.json">
          <Icon name="download" /> Public keys
        </a>
      </p>
    </Panel>
  );
}

export function Audit(): JSX.Element {
  const query = useQuery(['checkpoint'], (options) => api.checkpoint(options));
  const [found, setFound] = useState<Found>();
  const isEmpty = failedWith(query.error, 404);
  return (
    <>
      <Heading title="Audit" about="The log is hash-chained and signed, so a change to history shows." />
      {isEmpty ? (
        <Empty icon="audit" title="The log is empty">
          Grant a card or create a key, and its first checkpoint appears here.
        </Empty>
      ) : (
        <div class="stack roomy">
          {query.data ? <Newest checkpoint={query.data} /> : <Pending query={query} what="the checkpoint" />}
          <div class="pair">
            <Verify found={found} onFound={setFound} />
            {found?.verified === false ? <NextSteps /> : <Export />}
          </div>
        </div>
      )}
    </>
  );
}
