// A card's limits and its calls for a person. A slip here would widen the grant, so whatever could never apply is refused.

import {
  type Amounts,
  type CardDocument,
  effectCovers,
  invalid,
  isFetch,
  type Limit,
  own,
  type Tool,
  under,
} from '@permit/contracts';
import { exceeds, toAmount, toolName } from '@permit/core';
import { IANAZone } from 'luxon';

/** A card's tools by name. One that is not in the catalog has no definition. */
export type CardTools = Map<string, Tool | undefined>;

function assertUnit(unit: string, tools: CardTools): void {
  const definitions = [...tools.values()];
  if (unit === 'calls' || definitions.some((tool) => Object.values(tool?.facts ?? {}).includes(`quantity:${unit}`)))
    return;
  if (unit !== 'bytes' && unit !== 'amount') {
    throw invalid("is not calls, bytes, amount, or a unit that one of the card's tools declares");
  }
  if (definitions.some((tool) => !tool || (unit === 'bytes' && isFetch(tool.effect)))) return;
  throw invalid(`could never apply: none of the card's tools has a fact quantity:${unit}`);
}

function compileLimit(unit: string, given: CardDocument['limit'][string], tools: CardTools): Limit {
  assertUnit(unit, tools);
  const { max: written, per, zone } = typeof given === 'object' ? given : { max: given };
  const max = toAmount(written);
  if ((unit === 'calls' || unit === 'bytes') && max.includes('.')) throw invalid('must be a whole number');
  if (zone !== undefined && !per) throw invalid('could never apply without per', 'zone');
  if (zone !== undefined && !IANAZone.isValidZone(zone))
    throw invalid('must be a time zone such as Europe/Berlin', 'zone');
  return { max, per, zone };
}

export function compileLimits(limit: CardDocument['limit'], tools: CardTools): Record<string, Limit> {
  const entries = Object.entries(limit);
  if (entries.length === 0) throw invalid('must have at least one total, such as calls: 20');
  return Object.fromEntries(
    entries.map(([unit, given]) => [unit, under([unit], () => compileLimit(unit, given, tools))]),
  );
}

export function compileThresholds(
  given: Record<string, number | string>,
  limit: Record<string, Limit>,
  tools: CardTools,
): Amounts {
  const threshold = (unit: string, most: string): string => {
    if (unit === 'calls') throw invalid('could never apply: one call is always one. Use requires_human_for');
    assertUnit(unit, tools);
    const max = own(limit, unit)?.max;
    if (max !== undefined && !exceeds(max, most))
      throw invalid(`could never apply: the limit of ${max} refuses anything above it`);
    return most;
  };
  return Object.fromEntries(
    Object.entries(given).map(([unit, most]) => [unit, under([unit], () => threshold(unit, toAmount(most)))]),
  );
}

export function assertReviewable(entry: string, operations: string[], tools: CardTools): void {
  if (tools.has(toolName(entry))) return;
  const granted = (effect: string): boolean => operations.some((operation) => effectCovers(operation, effect));
  const applies = (tool: Tool | undefined): boolean =>
    tool
      ? effectCovers(entry, tool.effect) && granted(tool.effect)
      : granted(entry) || operations.some((operation) => effectCovers(entry, operation));
  if (![...tools.values()].some(applies)) {
    throw invalid(`${entry} could never apply: it is neither one of the card's tools nor an effect that they may have`);
  }
}
