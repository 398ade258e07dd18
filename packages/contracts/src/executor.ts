// What an executor may ask besides a decision.

import * as z from 'zod';
import { PERIODS } from './limits.ts';
import { Id, Project, ToolName } from './values.ts';

export const OfferQuery = z.strictObject({ subject: Id, task: Id.optional() });

const names = z.array(z.string());

/** A tool that an executor should show to an agent. It permits nothing: each call is still decided. */
export const Offer = z.object({
  tool: z.string(),
  /** The cards that hold now. With none, the tool's last card ran out, and a call would hear that. */
  cards: names,
  /** The fingerprints that those cards accept of the tool's own server. Absent if one accepts any. */
  upstreams: names.optional(),
  /** The fingerprints that those cards took from their first calls. */
  pinned: names.optional(),
  /** What those cards name, taken together. */
  scope: z.object({ paths: names, domains: names, resources: names }),
});

export const Offers = z.object({ frozen: z.boolean(), items: z.array(Offer) });

export const ExceptQuery = OfferQuery.extend({ tool: ToolName, project: Project.optional() });
/** `unwritable` is what the cards keep from a write, or put to a person. */
export const Exceptions = z.object({ except: names, unwritable: names.optional() });

/** However much progress a tool reports, it may run for ten of its timeouts, and a day at most. */
export const longestRunMs = (timeout_ms: number): number => Math.min(10 * timeout_ms, PERIODS.longest_tool_timeout_ms);

export type ExceptQuery = z.input<typeof ExceptQuery>;
export type Exceptions = z.infer<typeof Exceptions>;
export type OfferQuery = z.input<typeof OfferQuery>;
export type Offer = z.infer<typeof Offer>;
export type Offers = z.infer<typeof Offers>;
