import * as contracts from '@permit/contracts';
import * as z from 'zod';

/** A route as the document tells of it. One without `keys` needs no key. */
export type Described = Omit<contracts.Operation, 'keys'> &
  Partial<Pick<contracts.Operation, 'keys'>> & { name: string };

type JsonObject = Record<string, unknown>;

const JSON_SCHEMA = { io: 'input', unrepresentable: 'any' } as const;
const bare = ({ $schema: _, $id: __, ...schema }: JsonObject): JsonObject => schema;
const uri = (name: string): string => `#/components/schemas/${name}`;

const ProblemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number(),
  code: z.string(),
  detail: z.string(),
  path: z.array(z.union([z.string(), z.number()])).optional(),
});

const PUBLIC = {
  '/healthz': 'The process is up',
  '/readyz': 'The node can decide and record',
  '/openapi.json': 'This document',
  '/.well-known/jwks.json': 'The keys that verify delegated tokens and checkpoints',
};

/** The objects and unions that `contracts` exports have their names there, so that generated clients get them too. */
class Schemas {
  readonly #names = z.registry<{ id: string }>().add(ProblemSchema, { id: 'Problem' });

  constructor() {
    for (const [id, value] of Object.entries(contracts)) {
      const hasFields =
        value instanceof z.ZodObject || (value instanceof z.ZodUnion && value.options[0] instanceof z.ZodObject);
      if (hasFields && !/(Query|Filter)$/.test(id)) this.#names.add(value, { id });
    }
  }

  /** With `orList`, one such value or a list of up to `maxItems`. */
  refer(schema: z.ZodType, orList = false, maxItems: number = contracts.LIMITS.list): JsonObject {
    if (orList) {
      const one = this.refer(schema instanceof z.ZodArray ? (schema.element as z.ZodType) : schema);
      return { anyOf: [one, { type: 'array', items: one, maxItems }] };
    }
    const name = this.#names.get(schema)?.id;
    return name ? { $ref: uri(name) } : bare(z.toJSONSchema(schema, JSON_SCHEMA));
  }

  all(): JsonObject {
    const { schemas } = z.toJSONSchema(this.#names, { ...JSON_SCHEMA, uri });
    return Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, bare(schema)]));
  }
}

function operationOf(route: Described, schemas: Schemas): JsonObject {
  const { path, name, operationId = name, summary, keys, body, query, answer, batch, documents, download } = route;
  const inQuery = Object.entries(query?.shape ?? {}).map(([field, schema]) => ({
    name: field,
    in: 'query',
    required: !schema.safeParse(undefined).success,
    schema: schemas.refer(schema),
  }));
  const inPath = path.includes('{id}') ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }] : [];
  const content = body && { schema: schemas.refer(body, batch ?? documents, contracts.listLimitOf(name)) };
  const answersList = batch ?? (documents && answer instanceof z.ZodArray);
  return {
    operationId,
    summary,
    ...(keys ? { description: `Keys: ${[...new Set(['admin', ...keys])].join(', ')}.` } : { security: [] }),
    'x-timeout-ms': route.timeout_ms,
    parameters: [...inPath, ...inQuery],
    requestBody: body && {
      required: documents ?? !body.safeParse({}).success,
      content: { 'application/json': content, 'application/yaml': documents && content },
    },
    responses: {
      200: {
        description: 'The answer',
        content: { [download?.type ?? 'application/json']: { schema: schemas.refer(answer, answersList) } },
      },
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}

export function openApiDocument(routes: Described[]): JsonObject {
  const paths: Record<string, JsonObject> = {};
  const schemas = new Schemas();
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route, schemas) };
  for (const [path, summary] of Object.entries(PUBLIC)) {
    paths[path] = { get: { summary, security: [], responses: { 200: { description: summary } } } };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Permit Ledger', version: '1', description: 'A decision is a 200, whichever way it went.' },
    security: [{ key: [] }],
    paths,
    components: {
      schemas: schemas.all(),
      securitySchemes: {
        key: { type: 'http', scheme: 'bearer', description: 'A key, or a JWT from the configured issuer' },
      },
      responses: {
        Problem: {
          description: 'An RFC 9457 problem',
          content: { 'application/problem+json': { schema: schemas.refer(ProblemSchema) } },
        },
      },
    },
  };
}
