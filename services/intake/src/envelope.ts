import { Id, isRecord, LIMITS, type Problem, parse, parseJson, TenantName, Time } from '@permit/contracts';
import { type Signed, signatureOf } from '@permit/kafka';
import * as z from 'zod';
import type { Received } from './inbox.ts';
import { Refusal } from './refusal.ts';

/** In CloudEvents, an attribute that is `null` is absent. */
const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);

/** Other attributes are the sender's own business. */
const Envelope = z.object({
  specversion: z.literal('1.0'),
  type: z.string(),
  id: Id,
  time: optional(Time),
  tenant: optional(z.string()),
  reply: optional(z.boolean()),
  traceparent: z.unknown().optional(),
  data: z.custom<Record<string, unknown>>(isRecord, 'must be a JSON object'),
});
export type Envelope = z.output<typeof Envelope>;

/** What a message says of itself. None of it is proven yet. */
export interface Claim extends Signed {
  tenant: string;
  traceparent?: string;
}

export const malformed = (reason: string): Refusal => new Refusal('invalid_request', reason);

export function claimOf(message: Received): Claim {
  if (message.unreadable_from !== undefined) {
    throw new Refusal('too_large', 'The batch holds over 16 MiB or 100,000 messages, or could not be decompressed.');
  }
  if (!message.value?.length) throw malformed('The message is empty.');
  if (message.value.length > LIMITS.body_bytes) throw new Refusal('too_large', 'The message is larger than 1 MiB.');
  const tenant = TenantName.safeParse(message.key?.toString());
  if (!tenant.success) throw malformed("The message's Kafka key must be the name of its tenant.");
  const signed = signatureOf(message);
  if (signed) return { ...signed, tenant: tenant.data, traceparent: message.headers?.traceparent?.toString() };
  throw new Refusal('unauthenticated', 'The message needs the headers permit-key and permit-signature, once each.');
}

const decoder = new TextDecoder('utf-8', { fatal: true });

export function readEnvelope(value: Buffer): Envelope {
  let json: unknown;
  try {
    json = parseJson(decoder.decode(value));
  } catch {
    throw malformed(`The message must be JSON in UTF-8, with no repeated field and up to ${LIMITS.nesting} levels.`);
  }
  try {
    return parse(Envelope, json);
  } catch (error) {
    throw malformed(`The message is not a structured CloudEvent: ${(error as Problem).message}`);
  }
}
