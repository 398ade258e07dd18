// Loading Ajv and compiling a schema takes about 50 ms. That is as long as all the rest of a hook's work. Most schemas
// only name their arguments and types, and arguments that fit those need no validator.

import { isRecord, LIMITS, own } from '@permit/contracts';
import type { Schema } from '@permit/core';

const ANNOTATIONS = ['description', 'title', 'default'];

const hasOnly = (schema: Schema, ...keywords: string[]): boolean =>
  Object.keys(schema).every((keyword) => keywords.includes(keyword) || ANNOTATIONS.includes(keyword));

function valueFits(schema: unknown, value: unknown): boolean {
  if (!isRecord(schema) || !hasOnly(schema, 'type', 'minLength')) return false;
  const { type, minLength = 0 } = schema;
  if (minLength !== 0 && (minLength !== 1 || value === '')) return false;
  if (type === undefined) return !Array.isArray(value) || value.length <= LIMITS.argument_list;
  return type === 'integer' ? Number.isInteger(value) : type !== 'object' && type === typeof value;
}

/** True only if the validator would accept these arguments. False says nothing: then the validator must decide. */
export function plainlyFits(input: Schema, args: unknown): boolean {
  const { type, properties, required = [] } = input;
  if (type !== 'object' || !hasOnly(input, 'type', 'properties', 'required')) return false;
  if (!isRecord(args) || !isRecord(properties) || !Array.isArray(required)) return false;
  return (
    required.every((name) => own(args, name) !== undefined) &&
    Object.entries(args).every(([name, value]) => valueFits(own(properties, name), value))
  );
}
