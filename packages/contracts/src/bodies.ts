// Bodies and answers that are put together from other schemas. The OpenAPI document calls each by its name here.

import * as z from 'zod';
import { CallView, CardView, GrantAnswer, KeyView, type Page, shaped } from './answers.ts';
import { Retention } from './compliance.ts';
import { CardDocument, CatalogDocument, GuardrailDocument, ManifestDocument, RoleDocument } from './documents.ts';
import type { Checkpoint, LedgerEvent } from './events.ts';

export const pageSchema = <Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> =>
  z.object({ items: z.array(item), next: z.number().nullable() });

export const AppliedDocument = z.union([CatalogDocument, RoleDocument, GuardrailDocument]);
export const GrantedDocument = z.union([CardDocument, ManifestDocument]);
export const GrantAnswers = z.array(GrantAnswer);
export const KeyPage = pageSchema(KeyView);
export const CardPage = pageSchema(CardView);
export const CallPage = pageSchema(CallView);
export const EventPage = pageSchema(shaped<LedgerEvent>());
export const SignedCheckpoint = shaped<Checkpoint>();
export const RetentionAnswer = Retention.extend({ erased: z.number() });
export const FileBytes = z.string() as z.ZodType as z.ZodType<AsyncIterable<Uint8Array>>;
