import type { Checkpoint, Verification } from '@permit/contracts';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { amount, counted, fullTime } from '../format.ts';
import { Icon } from '../parts/icon.tsx';
import { Fact, Heading, Panel } from '../parts/layout.tsx';
import { Empty, Notice, Pending } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { useAction } from '../state/action.ts';
import { now } from '../state/head.ts';
import { ask, Failure, get, send } from '../state/http.ts';
import { useQuery } from '../state/query.ts';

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

function Verify(): JSX.Element {
  const [found, setFound] = useState<Verification & { at_ms: number }>();
  const [busy, act] = useAction();
  const verify = (): void =>
    act(async () => {
      setFound(undefined);
      setFound({ ...(await ask<Verification>('verify', { patient: true })), at_ms: now() });
    });
  return (
    <Panel title="Verification">
      <p class="muted">The server reads every event again, and checks the hash chain and its signatures.</p>
      <button type="button" class="primary" aria-disabled={busy} onClick={verify}>
        {busy ? 'Verifying…' : 'Verify the log'}
      </button>
      <div class="stack" aria-live="polite">
        {found && (
          <Notice tone={found.verified ? 'good' : 'bad'}>
            {found.verified ? (
              `Verified: ${counted(found.events, 'event')}, chained and signed.`
            ) : (
              <Text of={found.message} />
            )}
            {!found.verified && ' Download an export as evidence, and tell an administrator.'}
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

function Export(): JSX.Element {
  const [busy, act] = useAction();
  const download = (): void =>
    act(async () => save(await (await send('export', { patient: true })).blob(), 'permit-export.jsonl'));
  return (
    <Panel title="Export">
      <p class="muted">Every event and a signed checkpoint, with no payloads. Anyone can check it offline:</p>
      <p class="command">permit verify permit-export.jsonl --public-key keys.json</p>
      <p class="actions">
        <button type="button" aria-disabled={busy} onClick={download}>
          <Icon name="download" /> {busy ? 'Downloading…' : 'Download the export'}
        </button>
        <a class="button" href=".well-known/jwks.json" download="keys.json">
          <Icon name="download" /> Public keys
        </a>
      </p>
    </Panel>
  );
}

export function Audit(): JSX.Element {
  const query = useQuery('checkpoint', () => get<Checkpoint>('checkpoint'));
  const isEmpty = query.error instanceof Failure && query.error.status === 404;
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
            <Verify />
            <Export />
          </div>
        </div>
      )}
    </>
  );
}
