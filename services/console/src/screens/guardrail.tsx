import { type GuardrailView, type Match, own } from '@permit/contracts';
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { amount, counted, fullTime, quantities } from '../format.ts';
import { AskingButton, type Question } from '../parts/button.tsx';
import { scopeLines } from '../parts/card.tsx';
import { Gauge } from '../parts/gauge.tsx';
import { Fact } from '../parts/layout.tsx';
import { Text } from '../parts/text.tsx';
import { approversLine } from '../review-words.ts';
import { tell } from '../state/action.ts';
import { api } from '../state/api.ts';
import { may } from '../state/session.ts';
import { plainly } from '../visible.ts';

const clauseOf = ({ subjects, tools, effects, targets, above }: Match): string =>
  Object.entries({
    subjects,
    tools,
    effects,
    targets: targets && scopeLines(targets),
    above: above && [quantities(above)],
  })
    .flatMap(([key, values]) => (values ? `${key} ${values.join(', ')}` : []))
    .join('; ');

function Rule({ guardrail }: { guardrail: GuardrailView }): JSX.Element {
  const { when, unless, then, approvers, applied_at, applied_by } = guardrail;
  return (
    <dl class="facts">
      <Fact name="Calls" of={clauseOf(when) === '' ? 'Every call' : undefined} />
      <Fact name="Subjects" of={when.subjects} />
      <Fact name="Tools" of={when.tools} />
      <Fact name="Effects" of={when.effects} />
      <Fact name="Targets" of={when.targets && scopeLines(when.targets)} />
      <Fact name="Above">{quantities(when.above ?? {})}</Fact>
      <Fact name="After" of={when.after?.map(clauseOf)} />
      <Fact name="Unless" of={unless && scopeLines(unless)} />
      <Fact name="Approvers" of={then === 'review' ? approversLine(approvers) : undefined} />
      <Fact name="Applied">
        {fullTime(applied_at)} by <Text of={applied_by} />
      </Fact>
    </dl>
  );
}

function Limits({ guardrail, asked }: { guardrail: GuardrailView; asked?: string }): JSX.Element {
  const { limit = {}, windows, used, each } = guardrail;
  return (
    <div class="budget">
      {Object.entries(limit).map(([unit, max]) => {
        const window = own(windows, unit);
        const bound = `${amount(max)} ${unit}${window ? ` per ${window.per}` : ''}`;
        if (!used) return <Text key={unit} of={`At most ${bound} for each ${each}`} />;
        const spent = own(used, unit) ?? 0;
        return (
          <Gauge key={unit} used={spent} of={max} title={window && `Renews ${fullTime(window.resets_at)}`}>
            <strong>{amount(spent)}</strong> of {bound} {each && <Text of={`for ${asked}`} />}
          </Gauge>
        );
      })}
    </div>
  );
}

const lifting = (name: string): Question => ({
  title: 'Lift the guardrail?',
  about: (
    <p>
      Calls that <Text of={name} mono /> would stop are then judged by their cards alone. To bring it back, apply its
      file again.
    </p>
  ),
  verb: 'Lift the guardrail',
  work: async () => tell((await api.revokeGuardrail(name)).message),
});

/** `asked` is the subject, task or target whose count the person looked up. */
export function Guardrail({ guardrail, asked }: { guardrail: GuardrailView; asked?: string }): JSX.Element {
  const { name, description, then, limit, denied, reviewed } = guardrail;
  const titleId = useId();
  return (
    <article class="panel guardrail" aria-labelledby={titleId}>
      <header>
        <h2 id={titleId}>
          <Text of={name} mono />{' '}
          <span class={then === 'deny' ? 'badge bad' : 'badge wait'}>
            {then === 'deny' ? 'Refuses' : 'Asks a person'}
            {limit && ' past its limit'}
          </span>
        </h2>
        {may('admin') && (
          <AskingButton class="danger" label={plainly(`Lift ${name}`)} question={lifting(name)}>
            Lift
          </AskingButton>
        )}
      </header>
      <div class="halves">
        <div class="stack">
          {description && <Text of={description} />}
          <Rule guardrail={guardrail} />
        </div>
        <dl class="facts">
          <Fact name="Refused">{(then === 'deny' || denied > 0) && counted(denied, 'call')}</Fact>
          <Fact name="Put to a person">{(then === 'review' || reviewed > 0) && counted(reviewed, 'call')}</Fact>
          <Fact name="Counted in all">{limit && (quantities(guardrail.counted) || 'Nothing yet')}</Fact>
          <Fact name="Limit">{limit && <Limits guardrail={guardrail} asked={asked} />}</Fact>
        </dl>
      </div>
    </article>
  );
}
