import { hashDefinition } from '@permit/audit';
import { isRecord } from '@permit/contracts';
import { hashMeaning } from '@permit/policy';
import type { Fields } from './messages.ts';
import { rounded } from './numbers.ts';

/** Both cover what a model or a person reads of a tool. */
export interface Fingerprints {
  /** The same for every way of writing the tool. */
  meaning: string;
  /** What catalogs and cards from release 0.1 hold. Only the order of keys makes no difference to it. */
  exact: string;
}

const DEFAULT_HINTS: Fields = {
  readOnlyHint: false,
  destructiveHint: true,
  idempotentHint: false,
  openWorldHint: true,
};

const withoutDefaults = (annotations: unknown): unknown =>
  isRecord(annotations)
    ? Object.fromEntries(
        Object.entries(annotations).filter(([name, value]) => value !== null && value !== DEFAULT_HINTS[name]),
      )
    : (annotations ?? {});

export function fingerprintsOf(definition: Fields): Fingerprints {
  const { name, title, description, inputSchema, outputSchema, annotations } = rounded(definition);
  const schemas = [inputSchema, outputSchema].map((schema) => (isRecord(schema) ? hashMeaning(schema) : [schema]));
  return {
    meaning: hashDefinition([name, title ?? '', description ?? '', schemas, withoutDefaults(annotations)]),
    exact: hashDefinition({ name, title, description, inputSchema, outputSchema, annotations }),
  };
}

export const hasFingerprint = ({ meaning, exact }: Fingerprints, known: (string | undefined)[]): boolean =>
  known.includes(meaning) || known.includes(exact);
