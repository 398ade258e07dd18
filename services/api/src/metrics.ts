import { hash, timingSafeEqual } from 'node:crypto';
import { gateOf, REASONS } from '@permit/contracts';
import { COMMIT_BOUNDS_SECONDS, type Credential, Gauges, type Ledger, type Reading } from '@permit/ledger';
import type { FastifyInstance, FastifyRequest } from 'fastify';

const SHORTEST_TOKEN = 16;

export interface MetricsOptions {
  /** Whoever sends it reads the sums over all tenants, and nothing else. */
  token?: string;
  /** Messages not yet consumed, by topic. */
  consumerLag?(): Promise<Record<string, number>>;
}

/** A suffix or labels, and a value. Labels are words of the product's own, never a user's. */
type Sample = [labels: string, value: number];
type Metric = [name: string, type: 'counter' | 'gauge' | 'histogram', help: string, samples: number | Sample[]];

function commitSamples({ commits, commit_seconds }: Reading['tally']): Sample[] {
  let count = 0;
  const buckets = commits.map((more, index): Sample => {
    count += more;
    return [`_bucket{le="${COMMIT_BOUNDS_SECONDS[index] ?? '+Inf'}"}`, count];
  });
  return [...buckets, ['_sum', commit_seconds], ['_count', count]];
}

function metricsOf(reading: Reading, lag?: Record<string, number>): Metric[] {
  const { tally, oldest_unknown_seconds: oldest, projection_lag } = reading;
  const [mismatches, commits] = [tally.decisions.approval_mismatch, commitSamples(tally)];
  const decisions = REASONS.map((reason): Sample => {
    const decision = reason === 'approval_required' ? 'review' : gateOf(reason) ? 'deny' : 'allow';
    return [`{decision="${decision}",reason="${reason}"}`, tally.decisions[reason]];
  });
  const stops = Object.entries(tally.guardrails).map(
    ([decision, count]): Sample => [`{decision="${decision}"}`, count],
  );
  const topics = Object.entries(lag ?? {}).map(([topic, count]): Sample => [`{topic=${JSON.stringify(topic)}}`, count]);
  return [
    ['decisions_total', 'counter', 'Decisions that this node recorded.', decisions],
    ['guardrail_stops_total', 'counter', 'Calls that a guardrail refused, or put to a person.', stops],
    ['approval_mismatches_total', 'counter', 'Calls that differed from what was put to a person.', mismatches],
    ['reviews_waiting', 'gauge', 'Calls that wait for a person.', reading.reviews],
    ['unknown_outcomes', 'gauge', 'Calls that may or may not have taken effect.', reading.unknown],
    ['unknown_outcome_age_seconds', 'gauge', 'How long the oldest of them has been unknown.', oldest],
    ['commit_duration_seconds', 'histogram', 'The time that the store took to make a batch durable.', commits],
    ['commit_failures_total', 'counter', 'Batches refused because the log could not be used.', tally.failures],
    ['projection_lag_events', 'gauge', 'The most events that a projection file is behind this node.', projection_lag],
    ['tenants_stopped', 'gauge', 'Tenants that are stopped because their log is damaged.', reading.stopped],
    ['store_up', 'gauge', 'Whether the store answered.', Number(reading.store_up)],
    ['consumer_lag_messages', 'gauge', 'Kafka messages that the intake has not finished.', topics],
  ];
}

function exposition([name, type, help, samples]: Metric): string {
  const lines = (typeof samples === 'number' ? [['', samples]] : samples).map(
    ([labels, value]) => `permit_${name}${labels} ${value}\n`,
  );
  return `# HELP permit_${name} ${help}\n# TYPE permit_${name} ${type}\n${lines.join('')}`;
}

const sha256 = (text: string): Buffer => hash('sha256', text, 'buffer');

/**
 * Even a sum tells of a tenant where there are few. So a tenant's auditor reads that tenant's figures, and only the
 * operator's token reads the node's. The token needs no log, and so works when a log is what is wrong.
 */
export function addMetrics(
  app: FastifyInstance,
  ledger: Ledger,
  authenticate: (request: FastifyRequest) => Credential | Promise<Credential>,
  { token, consumerLag }: MetricsOptions = {},
): void {
  if (token !== undefined && !new RegExp(`^[!-~]{${SHORTEST_TOKEN},}$`).test(token)) {
    throw new Error(`PERMIT_METRICS_TOKEN must be ${SHORTEST_TOKEN} or more ASCII characters, with no space.`);
  }
  const gauges = new Gauges(ledger);
  const tenantOf = async (request: FastifyRequest): Promise<string | undefined> => {
    const sent = request.headers.authorization?.replace(/^Bearer +/i, '').trim() ?? '';
    if (token !== undefined && timingSafeEqual(sha256(sent), sha256(token))) return undefined;
    return (await ledger.as(await authenticate(request)).authorize(['auditor'])).tenant;
  };
  app.get('/metrics', async (request, reply) => {
    const reading = await gauges.read(await tenantOf(request));
    // All tenants share the topics. A broker that is down shows in readiness, and must not hide the rest.
    const lag = reading.whole ? await consumerLag?.().catch(() => undefined) : undefined;
    reply.type('text/plain; version=0.0.4; charset=utf-8').header('cache-control', 'no-store');
    return metricsOf(reading, lag).map(exposition).join('');
  });
}
