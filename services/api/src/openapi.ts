import * as z from 'zod';
import type { Route } from './routes/route.ts';

/** A route as the document tells of it. One without `keys` needs no key. */
export type Described = Omit<Route, 'handle' | 'keys'> & Partial<Pick<Route, 'keys'>>;

type JsonObject = Record<string, unknown>;

function schemaOf(schema: z.ZodType): JsonObject {
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return json;
}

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

function operationOf({ path, name, summary, keys, body, query, answer, documents, download }: Described): JsonObject {
  const inQuery = Object.entries(query?.shape ?? {}).map(([field, schema]) => ({
    name: field,
    in: 'query',
    schema: schemaOf(schema),
  }));
  const inPath = path.includes('{id}') ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }] : [];
  const content = body && { schema: schemaOf(body) };
  return {
    operationId: name,
    summary,
    ...(keys ? { description: `Keys: ${['admin', ...keys].join(', ')}.` } : { security: [] }),
    parameters: [...inPath, ...inQuery],
    requestBody: body && {
      required: !body.safeParse(undefined).success,
      content: { 'application/json': content, 'application/yaml': documents && content },
    },
    responses: {
      200: {
        description: 'The answer',
        content: { [download?.type ?? 'application/json']: { schema: schemaOf(answer) } },
      },
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}

export function openApiDocument(routes: Described[]): JsonObject {
  const paths: Record<string, JsonObject> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  for (const [path, summary] of Object.entries(PUBLIC)) {
    paths[path] = { get: { summary, security: [], responses: { 200: { description: summary } } } };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Permit Ledger', version: '1', description: 'A decision is a 200, whichever way it went.' },
    security: [{ key: [] }],
    paths,
    components: {
      securitySchemes: {
        key: { type: 'http', scheme: 'bearer', description: 'A key, or a JWT from the configured issuer' },
      },
      responses: {
        Problem: {
          description: 'An RFC 9457 problem',
          content: { 'application/problem+json': { schema: schemaOf(ProblemSchema) } },
        },
      },
    },
  };
}
