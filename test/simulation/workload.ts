import assert from 'node:assert/strict';
import { payTool } from '../support/fixtures.ts';

export const CANARY = 'canary-5e1f';
const SUBJECTS = ['ann', 'ann', 'ann', 'sub'];
const TTLS = ['1m', '5m', '90m', '600m', '600m'];

const pays = (scope) => ({ tool: 'pay', operation: 'send', scope });
const reads = (scope, operation = 'read') => ({ tool: 'fs.read', operation, scope });
/** What a role may be defined as. Its `owner` tells the oracle which of these an event holds. */
export const ROLES = [
  { role: 'clerk', allowed: [pays('account:*'), reads('/a/**')] },
  { role: 'clerk', allowed: [pays('account:A'), reads('/a/b/**')] },
  { role: 'clerk', allowed: [pays('account:*')], denied: ['fs.read'] },
  { role: 'temp', allowed: [pays('account:*'), reads('/a/**', 'write')] },
  { role: 'temp', allowed: [reads('/a/**')] },
].map((role, index) => ({ ...role, owner: `owner-${index}` }));

const paying = { tools: ['pay'] };
const afterReading = { ...paying, after: [{ tools: ['fs.read'] }] };
const large = { effects: ['payment.send'], above: { amount: 4 } };
/** What a guardrail may be applied as. Its `description` tells the oracle which of these an event holds. */
export const GUARDRAILS = [
  { guardrail: 'not-b', when: { subjects: ['ann'], targets: { resources: ['account:B'] } }, then: 'deny' },
  { guardrail: 'large', when: large, then: 'review', approvers: { groups: ['finance'], count: 2, within: '10m' } },
  { guardrail: 'large', when: large, then: 'review', approvers: { groups: ['finance'], within: '120m' } },
  { guardrail: 'budget', when: paying, limit: { amount: { max: 8, per: 'minute' } }, each: 'account', then: 'deny' },
  { guardrail: 'budget', when: paying, limit: { amount: { max: 14, per: 'minute' } }, each: 'account', then: 'deny' },
  { guardrail: 'total', when: paying, limit: { amount: { max: 12 } }, then: 'review' },
  { guardrail: 'rate', when: {}, limit: { calls: { max: 4 } }, each: 'subject', then: 'deny' },
  { guardrail: 'leak', when: afterReading, unless: { resources: ['account:A'] }, then: 'deny' },
  { guardrail: 'leak', when: afterReading, then: 'review' },
].map((guardrail, index) => ({ ...guardrail, description: String(index) }));

/** Two keys are one person's, and one belongs to a subject that sends calls and delegates. */
export const KEYS = [
  { name: 'first', kind: 'approver', person: 'kim', group: 'finance' },
  { name: 'spare', kind: 'approver', person: 'kim', group: 'finance' },
  { name: 'second', kind: 'approver', person: 'lee', group: 'finance' },
  { name: 'helpdesk', kind: 'approver', person: 'max', group: 'support' },
  { name: 'own', kind: 'approver', person: 'ann', group: 'finance' },
  { name: 'issuer', kind: 'issuer' },
];

/** Odd versions of `pay` have the account's owner asked. */
export const isOwned = (version) => version % 2 === 1;

/** Clients that do everything in any order, and note what they were told. */
export class Workload {
  /** Cards and manifests, by id. */
  documents = new Map();
  /** Manifests that have a request and grant nothing, by id. */
  asks = new Map();
  /** By name. */
  keys = new Map();
  /** By attempt. */
  requests = new Map();
  /** `{ request, answer, revoked }`, where `revoked` were the acknowledged revokes and closes when it was sent. */
  decisions = [];
  reports = [];
  revoked = [];
  tasks = [];
  roles = [];

  constructor(world, tenant) {
    this.world = world;
    this.tenant = tenant;
    this.send = (request) => world.send(tenant, request);
    this.random = world.random;
    // A run that mixed everything would seldom get past the early gates.
    this.uses = Object.fromEntries(
      ['tasks', 'roles', 'keys', 'guardrails', 'standing'].map((use) => [use, this.random.chance(0.4)]),
    );
  }

  define = (version = this.random.below(1000)) => {
    const facts = { to: isOwned(version) ? 'object:account' : 'id:account', amount: 'quantity:amount' };
    const objects = { account: { url: 'https://bank.example/owners/{id}' } };
    return this.send((api) => api.apply([{ tools: [payTool({ version, facts })], objects }]));
  };

  defineRole = async () => {
    const role = this.random.pick(ROLES);
    if (await this.send((api) => api.apply([role]))) this.roles.push(role.role);
  };

  #sometimes = (odds, items) => (this.random.chance(odds) ? this.random.pick(items) : undefined);

  /** Sends with the key of this name, if there is one yet, and otherwise as an admin. A refusal gives nothing. */
  #as(name, request) {
    const key = this.keys.get(name);
    return this.send((api, { ledger }) =>
      request(key ? ledger.as(ledger.credentialOf(key)) : api).catch((error) => {
        if (error.status !== 401 && error.status !== 403) throw error;
      }),
    );
  }

  createKey = async ({ name, kind, person: subject, group }) => {
    const created = await this.send((api) => api.createKey({ name, kind, subject, groups: group && [group] }));
    if (created) this.keys.set(name, created.key);
  };

  replaceKey = async () => {
    const key = this.random.pick(KEYS);
    await this.send((api) => api.revokeKey(key.name));
    await this.createKey(key);
  };

  applyGuardrail = () => this.send((api) => api.apply([this.random.pick(GUARDRAILS)]));

  liftGuardrail = () =>
    this.#as(this.#sometimes(0.2, ['issuer']), (api) => api.revokeGuardrail(this.random.pick(GUARDRAILS).guardrail));

  async #grant(document, into = this.documents) {
    into.set(document.id, document);
    const send = () => this.#as(this.#sometimes(0.5, ['issuer']), (api) => api.grant([document]));
    if (!(await send())) await send();
  }

  openRequest = () => {
    const { pick } = this.random;
    const id = `ask-${this.asks.size}`;
    this.tasks.push(id);
    const request = `Pay the ${CANARY} bill to ${pick(['A', 'B'])}.`;
    return this.#grant({ id, actor: 'ann', purpose: 'assist', request, ttl: pick(TTLS) }, this.asks);
  };

  grantStanding = () =>
    this.#grant({
      id: `card-${this.documents.size}`,
      subject: 'ann',
      tools: ['pay'],
      operations: ['send'],
      scope: { requested: ['account'] },
      otherwise: 'review',
      remember: this.random.pick(['5m', '600m']),
      approvers: this.#sometimes(0.3, [{ count: 2 }]),
      limit: { calls: 20, amount: 100 },
      ttl: '600m',
    });

  openTask = () => {
    const { pick, chance, below } = this.random;
    const id = `task-${this.documents.size}`;
    this.tasks.push(id);
    return this.#grant({
      id,
      actor: pick(SUBJECTS),
      purpose: 'refund',
      resource: pick([['account:A'], ['account:A', 'account:B']]),
      ...(chance(0.3) ? { allow: [], requires_human_for: ['payment.send'] } : { allow: ['payment.send'] }),
      role: this.#sometimes(0.4, this.roles),
      limit: { calls: 1 + below(8), amount: 10 + below(20) },
      ttl: pick(TTLS),
    });
  };

  grant = () => {
    const { pick, chance, below } = this.random;
    const tools = pick([['pay', 'fs.read'], ['pay', 'fs.read'], ['pay'], ['fs.read']]);
    const total = (max) => (chance(0.25) ? { max, per: 'minute' } : max);
    const parent = this.#sometimes(0.3, [...this.documents.keys()]);
    const within = { parent, task: this.#sometimes(0.3, this.tasks), role: this.#sometimes(0.6, this.roles) };
    return this.#grant({
      id: `card-${this.documents.size}`,
      subject: parent ? 'sub' : pick(SUBJECTS),
      tools,
      operations: ['read', 'send'],
      scope: {
        paths: [pick(['/a/**', '/a/**', '/a/b/**'])],
        resources: [pick(['account:*', 'account:*', 'account:A'])],
      },
      limit: {
        calls: total(1 + below(8)),
        ...(tools.includes('pay') && { amount: total(10 + below(20)) }),
        ...(tools.includes('fs.read') && { bytes: 100 }),
      },
      ttl: pick(TTLS),
      ...(chance(0.06)
        ? { decision: 'deny' }
        : { ...within, ...(tools.includes('pay') && chance(0.5) && { requires_human_above: { amount: 4 } }) }),
    });
  };

  async #ask(request) {
    this.requests.set(request.attempt, request);
    const revoked = [...this.revoked];
    const answer = await this.send((api) => api.call(request));
    if (!answer) return this.random.chance(0.7) ? this.#ask(request) : undefined;
    const [stored] = await this.world.store.read(this.tenant, answer.seq, 1);
    assert.equal(JSON.parse(stored?.text ?? '{}').reason, answer.reason, 'an answer left before its event was durable');
    this.decisions.push({ request, answer, revoked });
    return answer;
  }

  #fresh = (request, id) => ({
    ...request,
    id: id ?? `call-${this.requests.size}`,
    attempt: `attempt-${this.requests.size}`,
    session: this.#sometimes(0.3, ['one', 'two']),
  });

  async #act(request) {
    const { chance } = this.random;
    const [answer] = await Promise.all([this.#ask(request), chance(0.1) && this.#ask(request)]);
    if (answer?.decision === 'allow' && chance(0.7)) await this.report(answer.call);
    if (answer?.decision !== 'review' || chance(0.3)) return;
    await this.judge(answer);
    if (this.uses.keys) for (let more = 0; more < 3; more++) if (chance(0.7)) await this.judge(answer);
    if (this.uses.keys && chance(0.15)) await this.replaceKey();
    if (chance(0.7)) await this.#act(this.#fresh(request, chance(0.5) ? request.id : undefined));
  }

  #content() {
    const { pick, chance } = this.random;
    const [subject, task] = [pick(SUBJECTS), this.#sometimes(0.7, this.tasks)];
    if (chance(0.35))
      return { subject, task, tool: 'fs.read', operation: 'read', resource: pick(['/a/b/c', '/a/b/c', '/a/d', '/ab']) };
    return {
      subject,
      task,
      tool: 'pay',
      args: { to: pick(['A', 'A', 'B']), amount: pick([2, 5, 5, 9]), body: CANARY },
    };
  }

  call = () => this.#act(this.#fresh(this.#content()));

  /** A second worker, a retry under a new id, or another action under an old one. */
  again = () => {
    const { pick, chance } = this.random;
    const earlier = pick([...this.requests.values()]);
    if (!earlier) return undefined;
    if (chance(0.2)) return this.#act(earlier);
    return this.#act(
      chance(0.2)
        ? this.#fresh(this.#content(), earlier.id)
        : this.#fresh(earlier, chance(0.5) ? earlier.id : undefined),
    );
  };

  report = async (call = `call-${this.random.below(this.requests.size + 1)}`) => {
    const { pick, chance } = this.random;
    const outcome = { status: pick(['succeeded', 'succeeded', 'errored', 'failed', 'unknown', 'unknown']) };
    const isRead = [...this.requests.values()].filter(({ id }) => id === call).every(({ tool }) => tool === 'fs.read');
    if (isRead && this.decisions.some(({ answer }) => answer.call === call && answer.decision === 'allow'))
      outcome.usage = { bytes: pick([10, 40, 70]) };
    const answer = await this.send((api) =>
      chance(0.6) ? api.report(call, outcome) : api.receipt({ call, ...outcome }),
    );
    if (answer) this.reports.push(answer);
    if (answer?.state === 'unknown' && chance(0.4))
      await this.send((api) => api.resolve(call, { status: pick(['succeeded', 'errored', 'failed']) }));
  };

  judge = (review = this.random.pick(this.decisions.filter(({ answer }) => answer.digest))?.answer) =>
    review &&
    this.#as(this.#sometimes(0.8, KEYS)?.name, (api) =>
      this.random.chance(0.85)
        ? api.approve(review.call, { digest: review.digest, remember: this.random.chance(0.8) })
        : api.reject(review.call),
    );

  revoke = async () => {
    const id = this.random.pick([...this.documents.keys()]);
    if (!(await this.#as(this.#sometimes(0.5, ['issuer']), (api) => api.revokeCard(id)))) return;
    this.revoked.push(id);
    const [card] = await Promise.all([this.send((api) => api.getCard(id)), this.call()]);
    assert.equal(card?.state ?? 'revoked', 'revoked', 'a read was older than an acknowledged revoke');
  };

  closeTask = async () => {
    const id = this.random.pick(this.tasks);
    if (await this.send((api) => api.closeTask(id))) this.revoked.push(`all of ${id}`);
    await this.call();
  };

  revokeRole = async () => {
    await this.send((api) => api.revokeRole(this.random.pick(this.roles)));
    await this.call();
  };

  freeze = async () => {
    await this.send((api) => api.freeze());
    await this.call();
    await this.send((api) => api.unfreeze());
  };

  async run(steps) {
    const { world, random, uses } = this;
    while (!(await this.define(random.below(2))));
    while (uses.roles && this.roles.length === 0) await this.defineRole();
    if (uses.tasks) await this.openTask();
    for (const key of uses.keys ? KEYS : []) await this.createKey(key);
    if (uses.standing) await Promise.all([this.grantStanding(), this.openRequest()]);
    await this.grant();
    if (uses.guardrails) await Promise.all([this.applyGuardrail(), this.applyGuardrail()]);
    const actions = [
      [24, this.call],
      [14, this.again],
      [8, this.report],
      [8, this.grant],
      [3, this.judge],
      [2, this.revoke],
      [uses.tasks ? 3 : 0, this.openTask],
      [uses.tasks ? 2 : 0, this.closeTask],
      [uses.roles ? 3 : 0, this.defineRole],
      [uses.roles ? 1 : 0, this.revokeRole],
      [uses.keys ? 2 : 0, this.replaceKey],
      [uses.guardrails ? 4 : 0, this.applyGuardrail],
      [uses.guardrails ? 1 : 0, this.liftGuardrail],
      [uses.standing ? 2 : 0, this.openRequest],
      [1, this.freeze],
      [1, () => random.chance(0.5) && this.define()],
      [2, () => world.reconcile()],
      [2, () => world.crash(random.pick(world.nodes))],
      [3, () => this.send((_, { ledger }) => Promise.resolve().then(() => ledger.tenant(this.tenant).replica.save()))],
      [
        4,
        () =>
          Object.assign(world, { skipped_ms: world.skipped_ms + random.pick([20_000, 61_000, 100_000, 3_601_000]) }),
      ],
      [
        2,
        () =>
          Object.assign(random.pick(world.nodes), {
            skew_ms: random.pick([-3_700_000, -70_000, 0, 0, 0, 70_000, 70_000, 3 * 86_400_000]),
          }),
      ],
    ].flatMap(([weight, action]) => Array(weight).fill(action));
    const running = [];
    for (let step = 0; step < steps; step++) {
      const action = Promise.resolve(random.pick(actions)());
      action.catch(() => {});
      running.push(action);
      if (random.chance(0.6)) await world.scheduler.sleep(random.below(25));
    }
    await Promise.all(running);
  }
}
