import * as z from 'zod';
import { assertPlainJson } from './json.ts';
import { parse } from './problem.ts';

const USES_WORTH_COMPILING = 100;
const schemas = new WeakMap<z.ZodType, { uses: number; fastest: z.ZodType }>();

/** Checks input, wherever it came from. A schema that is used often is compiled. */
export function read<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  assertPlainJson(input);
  const known = schemas.get(schema) ?? { uses: 0, fastest: schema };
  if (known.uses++ === 0) schemas.set(schema, known);
  if (known.uses === USES_WORTH_COMPILING) known.fastest = z.compile(schema);
  return parse(known.fastest as Schema, input);
}
