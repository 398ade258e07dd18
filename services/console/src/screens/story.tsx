import type { CallStory, GateVerdict, RequestOptions } from '@permit/contracts';
import type { JSX } from 'preact';
import { fullTime, quantities } from '../format.ts';
import { Badge } from '../parts/badge.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Icon, type IconName } from '../parts/icon.tsx';
import { Fact, Section } from '../parts/layout.tsx';
import { CardLink, Link } from '../parts/link.tsx';
import { Lookalikes, Payload } from '../parts/payload.tsx';
import { Notice, Pending } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { TimeLeft } from '../parts/time.tsx';
import { causeOf, standingOf } from '../review-words.ts';
import { api } from '../state/api.ts';
import { isWaiting } from '../state/calls.ts';
import { useQuery } from '../state/query.ts';
import { go, hrefOf, hrefWith } from '../state/route.ts';
import { may } from '../state/session.ts';
import { REASONS, type Tone, taskOf } from '../words.ts';
import { StoryEvents } from './story-events.tsx';

const MAX_OTHERS = 3;
const VERDICTS: Record<GateVerdict['verdict'], [IconName, Tone]> = {
  passed: ['check', 'good'],
  waived: ['warning', 'wait'],
  held: ['pause', 'wait'],
  refused: ['cross', 'bad'],
  not_reached: ['dash', 'plain'],
};

function Gates({ gates }: Pick<CallStory, 'gates'>): JSX.Element {
  return (
    <ol class="gates">
      {gates.map(({ gate, verdict, reason, detail }) => (
        <li key={gate} class={verdict}>
          <span class={`dot ${VERDICTS[verdict][1]}`}>
            <Icon name={VERDICTS[verdict][0]} />
          </span>
          <strong>{gate}</strong>
          <span>
            <span class={verdict === 'passed' && detail ? 'unsighted' : 'verdict'}>
              {reason ? <span class="mono">{reason}</span> : verdict.replace('_', ' ')}{' '}
            </span>
            <Text of={detail} />
          </span>
        </li>
      ))}
    </ol>
  );
}

function Approval({ story }: { story: CallStory }): JSX.Element {
  const { id, due_at, payload } = story;
  return (
    <div class="stack">
      <p>
        <Text of={`${causeOf(story)} ${standingOf(story)}`} />{' '}
        {due_at && isWaiting(story) && <TimeLeft until={due_at} />}
      </p>
      <Lookalikes call={story} />
      {payload && <Payload payload={payload} />}
      {may('approver') && isWaiting(story) && <Link href={hrefOf('inbox', { review: id })}>Open the review</Link>}
    </div>
  );
}

function summaryOf({ state, reason, review, gates }: CallStory): string {
  if (reason === 'allowed' && review?.verdict) return 'A person approved it, and its card allowed it.';
  if (reason !== 'approval_required') return REASONS[reason];
  const refusal = gates.find(({ verdict }) => verdict === 'refused')?.reason;
  const standing = state === 'approved' ? 'A person approved it' : 'It waits for a person';
  if (!refusal && review?.obstacle)
    return `${standing}, but it cannot run as things stand. ${REASONS[review.obstacle]}`;
  return refusal ? `${standing}, but it was refused when it was sent again. ${REASONS[refusal]}` : `${standing}.`;
}

/** The rest of the story is about the call that first had the id. */
function OtherActions({ attempts }: Pick<CallStory, 'attempts'>): JSX.Element | null {
  const others = attempts.filter(({ action }) => action);
  if (others.length === 0) return null;
  return (
    <div class="stack others">
      {others.slice(-MAX_OTHERS).map(({ seq, at, by, reason, action }) => (
        <Notice key={seq} tone="bad">
          <p>
            <strong>Another action was attempted under this id, and refused:</strong> <span class="mono">{reason}</span>
          </p>
          <dl class="facts">
            <Fact name="Subject" of={action?.subject} />
            <Fact name="Tool" of={action?.tool} mono />
            <Fact name="Effect" of={action?.effect} mono />
            <Fact name="Targets" of={action?.targets} />
            <Fact name="Uses">{quantities(action?.quantities ?? {})}</Fact>
            <Fact name="Sent">
              {fullTime(at)} by <Text of={by} />
            </Fact>
          </dl>
        </Notice>
      ))}
      {others.length > MAX_OTHERS && <p class="muted">These are the last {MAX_OTHERS}. The timeline names each one.</p>}
      <h3>The call that has this id</h3>
    </div>
  );
}

function Told({ story }: { story: CallStory }): JSX.Element {
  const { id, state, subject, effect, targets, at, by, digest, cards, review, guardrail } = story;
  return (
    <>
      <OtherActions attempts={story.attempts} />
      <p class="lead">
        <Badge state={state} /> {summaryOf(story)} {story.withheld && 'Its result was too large, and was withheld.'}
      </p>
      <dl class="facts">
        <Fact name="Subject" of={subject} />
        <Fact name="Effect" of={effect} mono />
        <Fact name="Targets" of={targets} />
        <Fact name="Task" of={taskOf(story)} />
        <Fact name="Guardrail">
          {guardrail && (
            <Link href={hrefOf('guardrails', { name: guardrail })}>
              <Text of={guardrail} mono />
            </Link>
          )}
        </Fact>
        <Fact name="Charged">{quantities(story.charged)}</Fact>
        <Fact name="Sent">
          {fullTime(at)} by <Text of={by} />
        </Fact>
        <Fact name="Call" of={id} mono />
        <Fact name="Digest" of={digest} mono />
      </dl>
      <Section title="Gates">
        <Gates gates={story.gates} />
      </Section>
      <Section title={cards.length > 1 ? 'Cards' : 'Card'}>
        {cards.length === 0 && <p class="muted">It was judged under no card.</p>}
        {cards.map((card) => (
          <p key={card.id}>
            <CardLink id={card.id} /> <Badge state={card.state} />
            <small>
              Granted to <Text of={card.subject} /> by <Text of={card.granted_by} />, {fullTime(card.granted_at)}
            </small>
          </p>
        ))}
      </Section>
      {review && (
        <Section title="Approval">
          <Approval story={story} />
        </Section>
      )}
      <Section title="What happened">
        <StoryEvents story={story} />
      </Section>
    </>
  );
}

async function load(id: string, options: RequestOptions): Promise<CallStory> {
  const story = await api.story(id, options);
  if (!story.review || !may('approver')) return story;
  return { ...story, payload: (await api.getCall(id, {}, options)).payload };
}

export function Story({ id }: { id: string }): JSX.Element {
  const query = useQuery(['story', id], (options) => load(id, options));
  const story = query.data;
  return (
    <Dialog shape="drawer" title="Call" of={story?.tool} onClose={() => go(hrefWith({ call: undefined }))}>
      {story ? <Told story={story} /> : <Pending query={query} what="this call" />}
    </Dialog>
  );
}
