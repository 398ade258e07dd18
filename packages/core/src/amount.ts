import type { Amount, Amounts, Quantities } from '@permit/contracts';
import Big from 'big.js';

/** Most amounts are small whole numbers, for which a double is exact. */
const isSmall = (amount: Amount): boolean => amount.length < 16 && !amount.includes('.');

export const toAmount = (value: number | string): Amount =>
  Number.isSafeInteger(value) ? String(value) : new Big(value).toFixed();

export const plus = (one: Amount, other: Amount): Amount =>
  isSmall(one) && isSmall(other) ? String(Number(one) + Number(other)) : new Big(one).plus(other).toFixed();

export const minus = (one: Amount, other: Amount): Amount =>
  isSmall(one) && isSmall(other) ? String(Number(one) - Number(other)) : new Big(one).minus(other).toFixed();

export const exceeds = (one: Amount, other: Amount): boolean =>
  isSmall(one) && isSmall(other) ? Number(one) > Number(other) : new Big(one).gt(other);

export const larger = (one: Amount, other: Amount): Amount => (exceeds(other, one) ? other : one);

export function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  const mapped: Record<string, To> = {};
  for (const key of Object.keys(record)) mapped[key] = map(record[key] as From);
  return mapped;
}

/** Amounts as the API shows them: numbers, unless a double would lose digits. */
export const toQuantities = (amounts: Amounts = {}): Quantities =>
  mapValues(amounts, (amount) => (toAmount(Number(amount)) === amount ? Number(amount) : amount));

export const isMultiple = (amount: Amount, step: Amount): boolean => new Big(amount).mod(step).eq(0);
