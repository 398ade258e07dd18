import { lookupIn } from '@permit/audit';
import type { CallStory, CardView, LedgerEvent } from '@permit/contracts';
import type { Action, Invocation } from '../command.ts';
import { shortTime, showBudget, showQuantities, words } from '../describe.ts';
import { withLiveLog } from '../history.ts';
import { withPermit } from '../open.ts';
import { table } from '../output.ts';

const section = (lines: string[]): string[] => (lines.length > 1 ? ['', ...lines] : []);

function summary(story: CallStory): string[] {
  const { review } = story;
  const rows = [
    ['state', words(story.state, `(${story.reason})`, story.withheld && 'result withheld', story.flagged && 'flagged')],
    ['asked by', `${story.subject ?? 'no subject'}, through ${story.by}, at ${shortTime(story.at)}`],
    ['task', story.task && words(story.task, story.purpose && `(${story.purpose})`)],
    ['session', story.session],
    ['guardrail', story.guardrail],
    ['tool', words(story.tool, story.effect && `(${story.effect})`)],
    ['targets', story.targets.join(', ')],
    [review?.verdict, review?.at && `by ${review.by}, at ${shortTime(review.at)}`],
    ['charged', showQuantities(story.charged)],
    ['next probe', story.probes?.next_at],
  ];
  return table(
    ['call', story.id],
    rows.filter(([, value]) => value),
  );
}

const cardRow = (card: CardView): (string | undefined)[] => [
  words(card.id, card.decision === 'deny' && '(deny)'),
  card.subject,
  card.granted_by,
  shortTime(card.granted_at),
  words(card.parent && `card ${card.parent}`, card.role && `role ${card.role}`) || undefined,
  `${card.state}, ${showBudget(card)}`,
];

function happened(event: LedgerEvent, { review, evidence }: CallStory): string {
  switch (event.type) {
    case 'call.decided':
      return words(
        event.repeat ? 'repeated:' : 'asked:',
        event.decision,
        event.decision !== 'allow' && event.reason,
        event.sent_as && `(sent as ${event.sent_as})`,
      );
    case 'call.approved':
    case 'call.rejected': {
      const verdict = event.type.slice('call.'.length);
      const { note } =
        (verdict === 'rejected'
          ? review
          : review?.approvals.find(({ by, at }) => by === event.by && at === event.at)) ?? {};
      return words(verdict, note && `(${note})`);
    }
    case 'review.noted': {
      const note = review?.late?.find(({ by }) => by === event.by)?.note;
      return words(`${event.verdict} after it was decided`, note && `(${note})`);
    }
    case 'evidence.recorded': {
      const { receipt, note } = evidence.find(({ seq }) => seq === event.seq) ?? event;
      return words(
        `${event.source}: ${event.status}`,
        showQuantities(event.usage),
        receipt && `receipt ${receipt}`,
        note && `(${note})`,
        event.flag && `flagged ${event.flag}`,
      );
    }
    case 'call.probed':
      return `probed: ${event.result}`;
    default:
      return event.type.replace('.', ' ');
  }
}

/** The call's events in an archive, which is held to the ledger's own keys. */
async function archivedEvents(invocation: Invocation, folder: string, call: string): Promise<LedgerEvent[]> {
  const { ArchiveFolder } = await import('@permit/maintenance');
  const keys = lookupIn(await withLiveLog(invocation, (log) => log.publicKeys()));
  const { tenant } = await withPermit(invocation, (permit) => permit.whoami());
  const found: LedgerEvent[] = [];
  for await (const { events } of ArchiveFolder.find(folder, tenant).read(keys)) {
    found.push(...events.filter((event) => 'call' in event && event.call === call && event.tenant === tenant));
  }
  return found;
}

export const explain: Action<{ archive?: string }> = async (invocation) => {
  const story = await withPermit(invocation, (permit) => permit.story(invocation.args[0]), 'refuse');
  const { archive } = invocation.options;
  const earlier = archive === undefined ? [] : await archivedEvents(invocation, archive, story.id);
  story.events.unshift(...earlier.filter(({ seq }) => seq < (story.events[0]?.seq ?? Infinity)));
  const gates = story.gates.map(({ gate, verdict, reason, detail = '' }) => [
    gate,
    words(verdict.replace('_', ' '), reason && `(${reason})`),
    detail,
  ]);
  const events = story.events.map((event) => [event.seq, shortTime(event.at), event.by, happened(event, story)]);
  invocation.out.result(story, [
    ...summary(story),
    ...section(table(['GATE', 'VERDICT', 'DETAIL'], gates)),
    ...section(table(['CARD', 'SUBJECT', 'GRANTED BY', 'AT', 'WITHIN', 'NOW'], story.cards.map(cardRow))),
    ...section(table(['EVENT', 'TIME', 'BY', 'WHAT'], events)),
    ...(story.events[0]?.seq === story.seq || archive
      ? []
      : ['Earlier events are archived. To see them, add --archive FOLDER.']),
    ...(story.truncated ? [`There are more events. See them with: permit log --call ${story.id}`] : []),
  ]);
};
