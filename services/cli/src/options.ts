// Checks of the options that several commands take.

import { Duration, durationMs, Id, parse, timeOf, under } from '@permit/contracts';
import type * as z from 'zod';

/** A problem with the value names its flag. */
export const optionOf = <Schema extends z.ZodType>(flag: string, schema: Schema, value: unknown): z.output<Schema> =>
  under([flag], () => parse(schema, value));

export const subjectOf = ({ subject }: { subject?: string }): string => optionOf('--subject', Id, subject);

export function countOf(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${flag} must be a whole number above zero.`);
  return Number(text);
}

export function portOf(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new Error('--port must be a number up to 65535.');
  return Number(text);
}

/** A duration means that long ago, and a bare date its start in UTC. The ledger checks anything else. */
export function momentOf(text: string | undefined): string | undefined {
  if (text !== undefined && /^\d{4}-\d\d-\d\d$/.test(text)) return `${text}T00:00:00Z`;
  return Duration.safeParse(text).success ? timeOf(Date.now() - durationMs(text as string)) : text;
}
