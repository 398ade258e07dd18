// What a team would build for itself: Fastify, Cedar with one preparsed policy, and one prepared statement for each
// request, which moves a counter and writes an audit row.
import { preparsePolicySet, statefulIsAuthorized } from '@cedar-policy/cedar-wasm/nodejs';
import Fastify from 'fastify';
import pg from 'pg';
import { cardsOf } from './workload.mjs';

const [url, port] = process.argv.slice(2);
const pool = new pg.Pool({ connectionString: url, max: 16 });
await pool.query(`
  DROP TABLE IF EXISTS bench_counters, bench_audit;
  CREATE TABLE bench_counters (subject text PRIMARY KEY, calls bigint DEFAULT 0, bytes bigint DEFAULT 0) WITH (fillfactor = 50);
  CREATE TABLE bench_audit (id text PRIMARY KEY, at timestamptz DEFAULT now(), subject text, tool text, resource text, allowed boolean, status text);
  INSERT INTO bench_counters (subject) SELECT 'agent-' || n FROM generate_series(0, 999) n`);

preparsePolicySet('cards', {
  staticPolicies: `permit (principal, action, resource) when {
    principal.tools.contains(context.tool) && principal.operations.contains(context.operation) &&
    context.folder == principal.folder && context.name like "*.json" && context.now < principal.expires };`,
});
const agents = new Map(
  cardsOf(1000).map(({ subject, tools, operations, scope, expires_at }) => {
    const attrs = { tools, operations, folder: scope.paths[0].split('*')[0], expires: Date.parse(expires_at) };
    return [subject, { uid: { type: 'Agent', id: subject }, attrs, parents: [] }];
  }),
);

const DECIDE = `
  WITH counted AS (
    UPDATE bench_counters SET calls = calls + 1 WHERE subject = $2 AND $5 AND calls < 1e9 AND bytes < 1e14 RETURNING 1)
  INSERT INTO bench_audit (id, subject, tool, resource, allowed) VALUES ($1, $2, $3, $4, EXISTS (SELECT FROM counted)) RETURNING allowed`;
const SETTLE = `
  WITH settled AS (UPDATE bench_audit SET status = $2 WHERE id = $1 AND status IS NULL RETURNING subject)
  UPDATE bench_counters c SET bytes = bytes + $3 FROM settled WHERE c.subject = settled.subject RETURNING bytes <= 1e14 AS deliver`;

const app = Fastify();
app.get('/health', async () => ({}));
app.post('/calls', async ({ body: { id, subject, tool, operation, resource } }) => {
  const agent = agents.get(subject);
  const split = resource.lastIndexOf('/') + 1;
  const { response } = statefulIsAuthorized({
    principal: agent.uid,
    action: { type: 'Action', id: 'call' },
    resource: { type: 'File', id: resource },
    context: { tool, operation, folder: resource.slice(0, split), name: resource.slice(split), now: Date.now() },
    preparsedPolicySetId: 'cards',
    entities: [agent],
  });
  return (
    await pool.query({
      name: 'decide',
      text: DECIDE,
      values: [id, subject, tool, resource, response.decision === 'allow'],
    })
  ).rows[0];
});
app.post(
  '/calls/:id/outcome',
  async ({ params, body }) =>
    (await pool.query({ name: 'settle', text: SETTLE, values: [params.id, body.status, body.usage.bytes] })).rows[0],
);
await app.listen({ host: '127.0.0.1', port: Number(port) });
