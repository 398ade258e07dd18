import * as z from 'zod';
import { Answer, CallView, CardView } from './answers.ts';
import type { LedgerEvent } from './events.ts';
import { GATES, type Gate } from './reasons.ts';

export const GateVerdict = z.object({
  gate: z.enum(Object.keys(GATES) as [Gate, ...Gate[]]),
  /** `waived`: the call left the scope, and the card's `otherwise` let it go on. `held`: it waits for a person. */
  verdict: z.enum(['passed', 'waived', 'held', 'refused', 'not_reached']),
  reason: Answer.shape.reason.optional(),
  detail: z.string().optional(),
});

const CallAttempt = z.object({
  seq: z.number(),
  at: z.string(),
  by: z.string(),
  decision: Answer.shape.decision,
  reason: Answer.shape.reason,
  /** The id that was sent, where the action was already under review. */
  sent_as: z.string().optional(),
  /** The id was decided before, and this changed nothing. */
  repeat: z.boolean(),
  /** What was attempted, where that is not the call's own action. */
  action: CallView.pick({ subject: true, tool: true, effect: true, targets: true, quantities: true }).optional(),
});

/** A call, and all that the log says of it. */
export const CallStory = CallView.extend({
  /** Every gate in order, as of the last attempt that was no mere repeat. */
  gates: z.array(GateVerdict),
  /** The card that it was judged under, then each ancestor, then a deny card that refused it. As they stand now. */
  cards: z.array(CardView),
  attempts: z.array(CallAttempt),
  /** Its events in order: attempts, a person's verdict, evidence and probes. */
  events: z.array(z.record(z.string(), z.unknown()) as z.ZodType as z.ZodType<LedgerEvent>),
  /** It has more events and attempts than one answer holds. The log's `call` filter gives them all. */
  truncated: z.boolean(),
});

export type GateVerdict = z.infer<typeof GateVerdict>;
export type CallStory = z.infer<typeof CallStory>;
