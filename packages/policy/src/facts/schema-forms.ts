// One JSON Schema can be written in many ways: in an older draft, in another order, with references or without.

import { hashDefinition } from '@permit/audit';
import { isRecord, own } from '@permit/contracts';
import { expand, type Schema } from '@permit/core';

const DRAFTS = /^https?:\/\/json-schema\.org\/(draft-0[3467]\/|draft\/(2019-09|2020-12)\/)?schema#?$/;

export const isKnownDraft = (uri: unknown): boolean => typeof uri === 'string' && DRAFTS.test(uri);

const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependencies', 'dependentSchemas', '$defs', 'definitions'];
const SCHEMAS_OR_LISTS = [
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'propertyNames', 'contains'],
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'additionalProperties', 'unevaluatedProperties'],
];

/** A copy, with what `change` gives for each schema that lies directly within this one. */
export function mapSubschemas(schema: Schema, change: (inner: Schema) => unknown): Schema {
  const one = (value: unknown): unknown => (isRecord(value) ? change(value) : value);
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (SCHEMA_MAPS.includes(keyword) && isRecord(value))
      return [keyword, Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, one(inner)]))];
    if (!SCHEMAS_OR_LISTS.includes(keyword)) return [keyword, value];
    return [keyword, Array.isArray(value) ? value.map(one) : one(value)];
  });
  return Object.fromEntries(entries);
}

/** Rewrites what draft-03, draft-04, OpenAPI and common generators say in today's words. It leaves inner schemas alone. */
function modernized(given: Schema): Schema {
  // Go writes a keyword that it has no value for as null.
  const schema = Object.fromEntries(
    Object.entries(given).filter(([keyword, value]) => value !== null || keyword === 'const' || keyword === 'default'),
  );
  for (const [exclusive, bound] of Object.entries({ exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' })) {
    if (schema[exclusive] === true && bound in schema) {
      schema[exclusive] = schema[bound];
      delete schema[bound];
    } else if (typeof schema[exclusive] === 'boolean') {
      delete schema[exclusive];
    }
  }
  const flagged = Object.entries(isRecord(schema.properties) ? schema.properties : {}).flatMap(([name, property]) =>
    isRecord(property) && property.required === true ? [name] : [],
  );
  if (typeof schema.required === 'boolean') delete schema.required;
  if (Array.isArray(schema.required) || (flagged.length > 0 && schema.required === undefined))
    schema.required = [...new Set([...((schema.required as unknown[]) ?? []), ...flagged])];
  if (schema.type === 'any') delete schema.type;
  if (schema.type !== undefined) {
    const types = [schema.type, schema.nullable === true ? 'null' : []].flat();
    const distinct = [...new Set(types.map((type) => (typeof type === 'string' ? type.toLowerCase() : type)))];
    schema.type = distinct.length === 1 ? distinct[0] : distinct;
  }
  if (typeof schema.nullable === 'boolean') delete schema.nullable;
  return schema;
}

const PYTHON_TYPES = { str: 'string', int: 'integer', float: 'number', bool: 'boolean', dict: 'object', list: 'array' };

/** Where there is no `type` to add it to, OpenAPI's `nullable` stands for a second branch. */
function orNull({ $ref, allOf, anyOf, oneOf, ...rest }: Schema): Schema {
  const parts = Object.entries({ $ref, allOf, anyOf, oneOf }).filter(([, value]) => value !== undefined);
  const values = Array.isArray(rest.enum) && { enum: [...new Set([...rest.enum, null])] };
  return { ...rest, ...values, ...(parts.length > 0 && { anyOf: [Object.fromEntries(parts), { type: 'null' }] }) };
}

/** The schema as a validator of today takes it. */
export function upgraded(given: Schema): Schema {
  // Draft-04 named a schema with `id`, and some generators give every part an `$id` that is a pointer.
  const { id: _id, examples: _examples, ...schema } = mapSubschemas(modernized(given), upgraded);
  if (String(schema.$id).startsWith('#/')) delete schema.$id;
  if (typeof schema.type === 'string') schema.type = own(PYTHON_TYPES, schema.type) ?? schema.type;
  // PHP writes an empty object as a list.
  if (Array.isArray(schema.properties) && schema.properties.length === 0) schema.properties = {};
  return given.nullable === true ? orNull(schema) : schema;
}

const SETS = ['type', 'required', 'enum', 'allOf', 'anyOf', 'oneOf'];

/** Whether a keyword says nothing with this value, in which each schema is a hash. */
function saysNothing(keyword: string, value: unknown): boolean {
  if (keyword === 'items' || keyword === 'additionalProperties') return value === true || value === hashDefinition({});
  return own({ required: '[]', properties: '{}', description: '""' }, keyword) === JSON.stringify(value);
}

const isBareType = (schema: unknown): boolean => isRecord(schema) && Object.keys(schema).join() === 'type';

/** Picks one spelling for each thing that a schema can say in two. */
function respelled(given: Schema): Schema {
  const schema = modernized(given);
  if (isKnownDraft(schema.$schema)) delete schema.$schema;
  if ('const' in schema && !('enum' in schema)) {
    schema.enum = [schema.const];
    delete schema.const;
  }
  if (Array.isArray(schema.anyOf) && schema.anyOf.every(isBareType) && !('type' in schema)) {
    schema.type = schema.anyOf.flatMap(({ type }) => type);
    delete schema.anyOf;
  }
  return schema;
}

/**
 * A hash that two forms of one schema share. It covers every text that a model could read, but for the short names
 * of definitions that are referred to. Each part is hashed once, so references cannot multiply the work.
 */
export function hashMeaning(root: Schema): string {
  const forms = new Map<Schema, Schema | undefined>();
  const { $defs, definitions, ...top } = root;
  const hashOf = (schema: Schema): string => hashDefinition(formOf(schema));

  function formOf(given: Schema): Schema {
    const known = forms.get(given);
    if (known) return known;
    forms.set(given, undefined);
    const schema = respelled(given === root ? top : given);
    const [, target] = expand(root, [{ $ref: schema.$ref }], []);
    const [only, second] = Array.isArray(schema.allOf) ? schema.allOf : [];
    // A reference to a part that is still being hashed is a loop, and stays as it was written.
    const follows = target !== undefined && (!forms.has(target) || forms.get(target) !== undefined);
    const [keyword, inner] = follows ? ['$ref', target] : isRecord(only) && !second ? ['allOf', only] : [];
    if (keyword) delete schema[keyword];

    let form = mapSubschemas(schema, hashOf);
    for (const [name, value] of Object.entries(form)) {
      if (saysNothing(name, value)) delete form[name];
      else if (SETS.includes(name)) form[name] = [...new Set([value].flat().map(hashDefinition))].sort();
    }
    if (inner) {
      const merged = formOf(inner);
      const overlaps = Object.keys(merged).some((name) => Object.hasOwn(form, name));
      form = overlaps ? { allOf: [merged, form].map(hashDefinition) } : { ...merged, ...form };
    }
    forms.set(given, form);
    return form;
  }

  const whole = hashOf(root);
  const unread = [$defs, definitions].flatMap((named) =>
    isRecord(named)
      ? Object.entries(named).filter(([name, schema]) => !forms.get(schema as Schema) || !/^[\w.-]{1,32}$/.test(name))
      : (named ?? []),
  );
  return hashDefinition([whole, unread]);
}
