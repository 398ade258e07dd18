import { createRequire } from 'node:module';
import { type FieldPath, invalid, isRecord, LIMITS, type Problem } from '@permit/contracts';
import { BRANCHES, ELEMENTS, expand, isMultiple, type Schema, schemasIn, toAmount } from '@permit/core';
import type { Ajv, ErrorObject, KeywordDefinition, Options, ValidateFunction } from 'ajv';
import { inTime } from './in-time.ts';
import { plainlyFits } from './plain-schema.ts';
import { isKnownDraft, upgraded } from './schema-forms.ts';

const valuesOf = (value: unknown): Schema[] => (isRecord(value) ? Object.values(value).filter(isRecord) : []);

/** A copy that refuses what it does not declare, and bounds its lists. An object that declares nothing is content. */
function closed(input: Schema): Schema {
  const root = structuredClone(input);
  for (const part of expand(root, [root], BRANCHES)) {
    for (const keyword of ['additionalProperties', 'unevaluatedProperties']) {
      if (part[keyword] === true || JSON.stringify(part[keyword]) === '{}') delete part[keyword];
    }
  }
  const places = new Set([root]);
  for (const place of places) {
    const parts = expand(root, [place], BRANCHES);
    const has = (...keywords: string[]): boolean => parts.some((part) => keywords.some((keyword) => keyword in part));
    for (const part of parts) {
      const inner = [
        ...valuesOf(part.properties),
        ...valuesOf(part.patternProperties),
        ...schemasIn(part.additionalProperties),
      ];
      for (const next of [...inner, ...ELEMENTS.flatMap((keyword) => schemasIn(part[keyword]))]) places.add(next);
    }
    if (!has('maxItems')) place.maxItems = LIMITS.argument_list;
    const declares = place === root || parts.some(({ properties }) => Object.keys(properties ?? {}).length > 0);
    if (declares && !('additionalProperties' in place) && !has('unevaluatedProperties')) {
      place[parts.length === 1 ? 'additionalProperties' : 'unevaluatedProperties'] = false;
    }
  }
  return root;
}

/** Of what the drafts say, only these are not also 2020-12: a list under `items`, and 2019-09's recursion. */
function moduleFor(schema: Schema): string {
  const text = JSON.stringify(schema);
  return /"items":\[|"\$recursiveRef":/.test(text) && !text.includes('"prefixItems":')
    ? 'ajv/dist/2019'
    : 'ajv/dist/2020';
}

/** A file's reader keeps a number too long for a double, such as the most that an int64 holds, as text. */
const withNumericBounds = (input: Schema): Schema =>
  JSON.parse(JSON.stringify(input), (keyword, value: unknown) =>
    /^((exclusiveM|m)(in|ax)imum|max(Length|Items))$/.test(keyword) &&
    typeof value === 'string' &&
    /^-?[\d.]{16,}$/.test(value)
      ? Number(value)
      : value,
  ) as Schema;

const PYTHON_SPELLINGS: Record<string, string> = { '\\A': '^', '\\Z': '$', '\\z': '$', '(?P<': '(?<' };

/** Python has spellings of its own. It also takes patterns, such as `[\w-.]` and `\_`, that Unicode mode refuses. */
function regExp(given: string, unicode: string): RegExp {
  const [, flags = '', rest = given] = /^\(\?([ims]+)\)(.*)$/s.exec(given) ?? [];
  const pattern = rest.replace(/\\.|\(\?P</gs, (piece) => PYTHON_SPELLINGS[piece] ?? piece);
  try {
    return new RegExp(pattern, flags + unicode);
  } catch {
    return new RegExp(pattern, flags);
  }
}

/** In exact decimals: as doubles, 19.99 is no multiple of 0.01. */
const MULTIPLE_OF: KeywordDefinition = {
  keyword: 'multipleOf',
  type: 'number',
  errors: false,
  validate: (step: number, value: number) => isMultiple(toAmount(value), toAmount(step)),
  error: { message: ({ schema }) => `must be a multiple of ${schema}` },
};

/** Formats are annotations, and keywords that a server made up are passed over, as the standard says. */
const OPTIONS: Options = {
  strict: false,
  ownProperties: true,
  validateFormats: false,
  addUsedSchema: false,
  logger: false,
  code: { regExp: Object.assign(regExp, { code: 'regExp' }) },
};
const compilers = new Map<string, Ajv>();

/** Throws if `input` is no schema that we can apply. `trusted` skips checking one that was checked before. */
export function compileInput(input: Schema, trusted: boolean): ValidateFunction {
  const { $schema, ...schema } = upgraded(withNumericBounds(input));
  if ($schema !== undefined && !isKnownDraft($schema))
    throw invalid('must be a draft of JSON Schema, from draft-03 to 2020-12', '$schema');
  const module = moduleFor(schema);
  if (schema.$async) throw invalid('is not supported', '$async');
  const Compiler = createRequire(import.meta.url)(module) as typeof Ajv;
  try {
    if (!trusted) {
      const checker = compilers.get(module) ?? new Compiler(OPTIONS);
      compilers.set(module, checker);
      checker.validateSchema(schema, true);
    }
    // Each tool gets its own compiler, so that none can refer to another tenant's schema or be kept alive by it.
    const compiler = new Compiler({ ...OPTIONS, addUsedSchema: true, meta: false, validateSchema: false });
    return compiler.removeKeyword('multipleOf').addKeyword(MULTIPLE_OF).compile(closed(schema));
  } catch (error) {
    throw invalid(`is not a usable JSON Schema: ${(error as Error).message.slice(0, 300)}`);
  }
}

function problemOf({ instancePath, params, message = 'is not valid' }: ErrorObject): Problem {
  const path: FieldPath = instancePath
    .split('/')
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step.slice(0, 100)));
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  if (extra !== undefined) return invalid('is not an argument of this tool', ...path, String(extra).slice(0, 100));
  if (params.missingProperty !== undefined) return invalid('is required', ...path, String(params.missingProperty));
  return invalid(
    params.allowedValues ? `must be one of ${JSON.stringify(params.allowedValues).slice(0, 300)}` : message,
    ...path,
  );
}

/** These keywords can cost exponential time on a value that an agent chooses. */
const COSTLY = /"(pattern|patternProperties|\$ref|\$dynamicRef|\$recursiveRef|uniqueItems)":/;

type Check = (args: unknown) => ErrorObject | undefined;

function checkOf(input: Schema): Check {
  const validate = compileInput(input, true);
  const check: Check = (args) => {
    try {
      return validate(args) ? undefined : (validate.errors?.[0] as ErrorObject);
    } catch (error) {
      throw error instanceof RangeError
        ? invalid("cannot be checked: the tool's schema refers to itself without end")
        : error;
    }
  };
  return COSTLY.test(JSON.stringify(input)) ? (args) => inTime(() => check(args), LIMITS.schema_check_ms) : check;
}

const checks = new WeakMap<Schema, Check>();

export function assertFits(input: Schema, args: unknown): void {
  if (plainlyFits(input, args)) return;
  const check = checks.get(input) ?? checkOf(input);
  checks.set(input, check);
  const error = check(args);
  if (error) throw problemOf(error);
}
