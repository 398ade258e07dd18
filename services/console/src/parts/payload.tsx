import { type CallView, isTarget } from '@permit/contracts';
import type { JSX } from 'preact';
import { counted } from '../format.ts';
import { countHidden, lookalikeHosts, realSpelling } from '../visible.ts';
import { Fact } from './layout.tsx';
import { Notice } from './states.tsx';
import { Chips, Text } from './text.tsx';

/** These are shown with the call itself. Every other field is shown here, whatever it is. */
const SHOWN_ELSEWHERE = ['subject', 'task', 'tool', 'args'];

const ADDRESSES = ['email', 'url', 'link'];
const MAX_HOSTS = 50;

const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value, null, 2));

/** The action, whole. Nothing is cut short or folded away, since an approval covers all of it. */
export function Payload({ payload }: { payload: Record<string, unknown> }): JSX.Element {
  const args = Object.entries(payload.args ?? {});
  const others = Object.entries(payload).filter(([name]) => !SHOWN_ELSEWHERE.includes(name));
  const hidden = [...args, ...others].reduce((sum, [name, value]) => sum + countHidden(name + textOf(value)), 0);
  const fields = (entries: [string, unknown][], kind: string): JSX.Element | false =>
    entries.length > 0 && (
      <dl class={kind}>
        {entries.map(([name, value]) => (
          <Fact key={name} name={name}>
            {value === '' ? <em class="muted">empty</em> : <Text of={textOf(value)} mono={typeof value !== 'string'} />}
          </Fact>
        ))}
      </dl>
    );
  return (
    <div class="stack">
      {hidden > 0 && (
        <Notice tone="wait">
          This holds {counted(hidden, 'invisible or direction-changing character')}, shown as code points.
        </Notice>
      )}
      {fields(others, 'payload described')}
      {fields(args, 'payload')}
      {args.length + others.length === 0 && <p class="muted">The call has no arguments.</p>}
    </div>
  );
}

/** Warns of each address or site whose name may imitate another: a target, or one anywhere in the payload. */
export function Lookalikes({ call: { facts, targets, payload } }: { call: CallView }): JSX.Element | null {
  // They are lined up from the end, since one command line may stand in place of the first few.
  const kinds = facts.filter(isTarget).slice(-targets.length);
  const addresses = targets.filter((_, index) => ADDRESSES.includes(kinds[index]?.kind ?? ''));
  const ofTargets = addresses.flatMap((address) => realSpelling(address) ?? []);
  const others = [...new Set(lookalikeHosts(JSON.stringify(payload ?? {})))]
    .filter((host) => !ofTargets.some((spelling) => spelling.includes(host)))
    .slice(0, MAX_HOSTS);
  const spellings = [...new Set([...ofTargets, ...others])];
  if (spellings.length === 0) return null;
  return (
    <Notice tone="bad">
      An address has letters from outside ASCII, and may imitate one that you know. Its real spelling is:
      <Chips of={spellings} />
    </Notice>
  );
}
