import * as z from 'zod';

const Link = z.object({ seq: z.number(), hash: z.string() });

/** A gap in history, as its `ledger.recovered` event has it. */
export const Recovery = z.object({
  seq: z.number(),
  at: z.string(),
  by: z.string(),
  after: z.number(),
  lost: Link.optional(),
  cause: z.string(),
});
export type Recovery = z.infer<typeof Recovery>;

export const Verification = z.object({
  verified: z.boolean(),
  message: z.string(),
  tenant: z.string().optional(),
  /** How many were read. */
  events: z.number(),
  /** The last event, if the log is verified. */
  seq: z.number().optional(),
  hash: z.string().optional(),
  /** The first event that cannot be trusted, if it is damaged. */
  first_bad: z.number().optional(),
  recoveries: z.array(Recovery),
});
export type Verification = z.infer<typeof Verification>;
