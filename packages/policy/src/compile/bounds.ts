// The limits of a card or a guardrail, and its calls for a person. A slip here would widen the grant, so whatever could never apply is refused.

import {
  type Amounts,
  type Approvers,
  type ApproversDocument,
  durationMs,
  effectCovers,
  invalid,
  isFetch,
  type Limit,
  type LimitDocument,
  own,
  PERIODS,
  type Tool,
  under,
} from '@permit/contracts';
import { baseUnit, exceeds, oneForm, sameName, toAmount, toolName, unitName } from '@permit/core';
import { IANAZone } from 'luxon';

/** A card's tools by name. One that is not in the catalog has no definition. */
export type CardTools = Map<string, Tool | undefined>;

/** Among the tools of a guardrail that names none, this stands for the calls that are described. */
export const ANY_DESCRIBED = '';

function assertUnit(unit: string, tools: CardTools): void {
  if (unit === 'calls') return;
  const base = baseUnit(unit);
  const definitions = [...tools.values()];
  const declares = (tool: Tool | undefined, kind: string): boolean =>
    Object.values(tool?.facts ?? {}).includes(`${kind}:${base}`);
  const counting = definitions.filter((tool) => declares(tool, 'quantity'));
  if (counting.some((tool) => declares(tool, 'unit') === (base !== unit))) return;
  // Every call of the counting tools would be past this bound, which a call that may be described does not excuse.
  const isDescribed =
    !(tools.has(ANY_DESCRIBED) && counting.length > 0) &&
    definitions.includes(undefined) &&
    (unit === 'bytes' || base === 'amount');
  if (isDescribed || (unit === 'bytes' && definitions.some((tool) => isFetch(tool?.effect)))) return;
  if (counting.length > 0 && base === unit)
    throw invalid(`${counting[0]?.name} counts each currency apart, so name one, as in ${unit}.USD`);
  if (counting.length > 0)
    throw invalid(`could never apply: none of its tools has a fact unit:${base}, to give the currency`);
  if (unit !== 'bytes' && base !== 'amount')
    throw invalid('is not calls, bytes, amount, or a unit that one of its tools declares');
  throw invalid(`could never apply: none of its tools has a fact quantity:${base}`);
}

function byUnit<From, To>(given: Record<string, From>, compile: (unit: string, value: From) => To): Record<string, To> {
  const compiled: Record<string, To> = {};
  for (const [written, value] of Object.entries(given)) {
    const unit = unitName(written);
    if (Object.hasOwn(compiled, unit)) throw invalid('is repeated', written);
    compiled[unit] = under([written], () => compile(unit, value));
  }
  return compiled;
}

function compileLimit(unit: string, given: LimitDocument[string], tools: CardTools): Limit {
  assertUnit(unit, tools);
  const { max: written, per, zone } = typeof given === 'object' ? given : { max: given };
  const max = toAmount(written);
  if ((unit === 'calls' || unit === 'bytes') && max.includes('.')) throw invalid('must be a whole number');
  if (zone !== undefined && !per) throw invalid('could never apply without per', 'zone');
  if (zone !== undefined && !IANAZone.isValidZone(zone))
    throw invalid('must be a time zone such as Europe/Berlin', 'zone');
  return { max, per, zone };
}

export function compileLimits(limit: LimitDocument, tools: CardTools): Record<string, Limit> {
  if (Object.keys(limit).length === 0) throw invalid('must have at least one total, such as calls: 20');
  return byUnit(limit, (unit, given) => compileLimit(unit, given, tools));
}

export function compileThresholds(
  given: Record<string, number | string>,
  limit: Record<string, Limit>,
  tools: CardTools,
): Amounts {
  const threshold = (unit: string, most: string): string => {
    if (unit === 'calls') throw invalid('could never apply: one call is always one');
    assertUnit(unit, tools);
    const max = own(limit, unit)?.max;
    if (max !== undefined && !exceeds(max, most))
      throw invalid(`could never apply: the limit of ${max} refuses anything above it`);
    return most;
  };
  return byUnit(given, (unit, most) => threshold(unit, toAmount(most)));
}

export function assertReviewable(entry: string, operations: string[], tools: CardTools): void {
  if ([...tools.keys()].some((name) => sameName(name, toolName(entry)))) return;
  const granted = (effect: string): boolean => operations.some((operation) => effectCovers(operation, effect));
  const applies = (tool: Tool | undefined): boolean =>
    tool
      ? effectCovers(entry, tool.effect) && granted(tool.effect)
      : granted(entry) || operations.some((operation) => effectCovers(entry, operation));
  if (![...tools.values()].some(applies)) {
    throw invalid(`${entry} could never apply: it is neither one of the card's tools nor an effect that they may have`);
  }
}

export function compileApprovers({ groups, count, within }: ApproversDocument): Approvers {
  if (!groups && !count && !within) throw invalid('must have groups, count or within');
  const life_ms = within === undefined ? 1 : durationMs(within);
  if (life_ms === 0 || life_ms > PERIODS.longest_review_ms)
    throw invalid('must be above zero, and 30d at most', 'within');
  // In the order of the log, since two rules are compared by their JSON.
  return { count, groups: groups && [...new Set(groups.map(oneForm))], within };
}
