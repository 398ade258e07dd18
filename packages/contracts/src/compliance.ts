import * as z from 'zod';
import { CardDocument } from './documents.ts';
import { LIMITS } from './limits.ts';
import { Duration, durationMs, Id, Time } from './values.ts';

export const LearnQuery = z.strictObject({
  subject: Id,
  task: Id.optional(),
  since: Time.optional(),
  until: Time.optional(),
});

export const Learned = z.object({
  /** It has no subject and no id. */
  card: CardDocument.pick({
    tools: true,
    operations: true,
    scope: true,
    limit: true,
    ttl: true,
    requires_human_for: true,
    requires_human_above: true,
  }),
  /** The calls that it covers. */
  calls: z.number(),
  /** The calls that no card could cover without covering more. */
  left_out: z.number(),
  warnings: z.array(z.string()),
});

export const ERASABLE = ['address', 'resource', 'call'] as const;

export const EraseRequest = z
  .strictObject({
    address: z.string().min(1).max(500).optional(),
    resource: z.string().min(1).max(LIMITS.path_length).optional(),
    call: Id.optional(),
  })
  .refine((request) => ERASABLE.filter((kind) => request[kind] !== undefined).length === 1, {
    error: 'Name exactly one address, resource or call to erase.',
  });

export const Erasure = z.object({
  /** The event that records it. */
  seq: z.number(),
  /** Entries removed from the vault. */
  erased: z.number(),
  /** The calls that it concerned. */
  calls: z.number(),
  /** What no erasure can remove. */
  remains: z.array(z.string()),
  message: z.string(),
});

export const DEFAULT_RETENTION = '30d';

/** How long the vault holds a text after it was last used. */
export const Retention = z.strictObject({
  period: Duration.refine((period) => durationMs(period) >= 1000, 'must be a second or more'),
});

export type LearnQuery = z.input<typeof LearnQuery>;
export type Learned = z.infer<typeof Learned>;
export type EraseRequest = z.input<typeof EraseRequest>;
export type Erasure = z.infer<typeof Erasure>;
export type Retention = z.infer<typeof Retention>;
