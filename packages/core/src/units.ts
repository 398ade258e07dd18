// `amount.USD` is the unit `amount` in one currency. Currencies are never added up.

import { type Amounts, own } from '@permit/contracts';
import { exceeds } from './amount.ts';

export const baseUnit = (unit: string): string => (unit.includes('.') ? unit.slice(0, unit.indexOf('.')) : unit);

/** A currency is written in capitals. */
export const unitName = (unit: string): string => baseUnit(unit) + unit.slice(baseUnit(unit).length).toUpperCase();

/** Whether these have the unit, in any currency. */
export const hasUnit = (amounts: object | undefined, unit: string): boolean =>
  amounts !== undefined && Object.keys(amounts).some((other) => baseUnit(other) === baseUnit(unit));

/** A quantity whose unit is bounded only in other currencies. It is past the bound, whatever its size. */
export const otherCurrency = (bounds: object, quantities: Amounts | undefined): string | undefined =>
  quantities && Object.keys(quantities).find((unit) => !Object.hasOwn(bounds, unit) && hasUnit(bounds, unit));

export const unitAbove = (thresholds: Amounts | undefined, quantities: Amounts | undefined): string | undefined =>
  thresholds &&
  (Object.keys(thresholds).find((unit) => exceeds(own(quantities, unit) ?? '0', thresholds[unit] as string)) ??
    otherCurrency(thresholds, quantities));

/** Usage that names no currency is in the one that the call has. */
export function inCurrencyOf(quantities: Amounts | undefined, usage: Amounts): Amounts {
  const named: Amounts = {};
  for (const [unit, amount] of Object.entries(usage)) {
    const [only, another] = Object.keys(quantities ?? {}).filter((other) => baseUnit(other) === unit);
    named[only !== undefined && another === undefined ? only : unitName(unit)] = amount;
  }
  return named;
}
