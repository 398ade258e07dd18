import type { CallStory, CallView, GateVerdict } from '@permit/contracts';
import type { JSX } from 'preact';
import { fullTime, quantities } from '../format.ts';
import { Badge } from '../parts/badge.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Icon, type IconName } from '../parts/icon.tsx';
import { Fact, Section } from '../parts/layout.tsx';
import { CardLink, Link } from '../parts/link.tsx';
import { Payload } from '../parts/payload.tsx';
import { Pending } from '../parts/states.tsx';
import { Text } from '../parts/text.tsx';
import { TimeLeft } from '../parts/time.tsx';
import { useAction } from '../state/action.ts';
import { get, pathOf, post } from '../state/http.ts';
import { useQuery } from '../state/query.ts';
import { go, hrefOf, hrefWith } from '../state/route.ts';
import { may } from '../state/session.ts';
import { causeOf, REASONS, type Tone, taskOf } from '../words.ts';
import { StoryEvents } from './story-events.tsx';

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
  const { id, digest, state, due_at, payload } = story;
  const [, act] = useAction();
  const withdraw = (): void => act(() => post(pathOf('calls', id, 'reject'), { digest }));
  return (
    <div class="stack">
      <p>
        <Text of={causeOf(story)} />{' '}
        {due_at && (state === 'review' || state === 'approved') && <TimeLeft until={due_at} />}
      </p>
      {payload && <Payload payload={payload} />}
      {may('approver') && state === 'review' && <Link href={hrefOf('inbox')}>Decide it in the inbox</Link>}
      {may('approver') && state === 'approved' && (
        <button type="button" class="danger" onClick={withdraw}>
          Withdraw the approval
        </button>
      )}
    </div>
  );
}

function Told({ story }: { story: CallStory }): JSX.Element {
  const { id, state, reason, subject, effect, targets, at, by, digest, cards, review } = story;
  return (
    <>
      <p class="lead">
        <Badge state={state} />{' '}
        {reason === 'allowed' && review ? 'A person approved it, and its card allowed it.' : REASONS[reason]}{' '}
        {story.withheld && 'Its result was too large, and was withheld.'}
      </p>
      <dl class="facts">
        <Fact name="Subject" of={subject} />
        <Fact name="Effect" of={effect} mono />
        <Fact name="Targets" of={targets} />
        <Fact name="Task" of={taskOf(story)} />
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

async function load(id: string): Promise<CallStory> {
  const story = await get<CallStory>(pathOf('calls', id, 'story'));
  if (!story.review || !may('approver')) return story;
  return { ...story, payload: (await get<CallView>(pathOf('calls', id))).payload };
}

export function Story({ id }: { id: string }): JSX.Element {
  const query = useQuery(id, () => load(id));
  const story = query.data;
  return (
    <Dialog shape="drawer" title="Call" of={story?.tool} onClose={() => go(hrefWith({ call: undefined }))}>
      {story ? <Told story={story} /> : <Pending query={query} what="this call" />}
    </Dialog>
  );
}
