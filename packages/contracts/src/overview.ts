// What a screen or a dashboard asks besides lists: whether anything changed, counts, and a trial of a draft card.

import * as z from 'zod';
import { Answer, GrantAnswer } from './answers.ts';
import { CallFilter } from './requests.ts';
import { Duration, Time } from './values.ts';

const Seq = z.coerce.number<number>().int().min(0);

export const HeadQuery = z.strictObject({
  /** Wait only while the log ends at this event. */
  after: Seq.optional(),
  wait: Duration.optional(),
});

export const Head = z.object({ seq: z.number(), frozen: z.boolean(), now: z.string() });

export const CountQuery = CallFilter.pick({
  subject: true,
  resource: true,
  tool: true,
  task: true,
  card: true,
  under: true,
  until: true,
  after: true,
}).extend({
  /** Where the first bucket starts. */
  since: Time,
  step: Duration,
  /** The `seq` of an earlier answer, to count only what has come since. */
  above: Seq.default(0),
});

/** A call is counted once, by its first answer, so the counts of pages and of later stretches can be added up. */
export const Counts = z.object({
  /** Only those with a call in them, earliest first. */
  buckets: z.array(z.object({ at: z.string(), allowed: z.number(), refused: z.number(), reviewed: z.number() })),
  /** Why calls were refused or put to a person, commonest first. */
  reasons: z.array(z.object({ reason: Answer.shape.reason, count: z.number() })),
  /** The newest event that this page looked at. */
  seq: z.number(),
  next: z.number().nullable(),
});

const DocumentOrText = z.union([z.string(), z.record(z.string(), z.unknown())]);

/** Each is an object, or JSON or YAML text. A problem in a text has a `line`. */
export const TrialRequest = z.strictObject({ card: DocumentOrText, call: DocumentOrText.optional() });

const TrialAnswer = Answer.pick({ decision: true, reason: true, message: true, card: true }).extend({
  /** A trial asks no object's owner, and goes on as if each had agreed. */
  owner_assumed: z.boolean(),
});

export const Trial = z.object({
  /** What a grant would answer for each card, and that card's answer to the call. */
  grants: z.array(GrantAnswer.omit({ message: true }).extend({ answer: TrialAnswer.optional() })),
  /** The most lenient of those answers. */
  answer: TrialAnswer.optional(),
});

export type Head = z.infer<typeof Head>;
export type Counts = z.infer<typeof Counts>;
export type Trial = z.infer<typeof Trial>;
