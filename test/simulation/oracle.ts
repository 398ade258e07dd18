import assert from 'node:assert/strict';
import { canonical } from '@permit/audit';
import { Draft, evolve } from '@permit/core';
import { readProven } from '@permit/ledger';
import { Model } from './model.ts';
import { CANARY, GUARDRAILS, isOwned, KEYS, ROLES } from './workload.ts';

/** The log gives the order in which things happened. What should have been answered comes from the model. */
function expectedAnswers(events, { documents, asks }, { owners }, requestOf) {
  const model = new Model();
  const expected = new Map();
  for (const event of events) {
    const now = Date.parse(event.at);
    const call = model.call(event.call);
    const check = (holds) => assert.ok(holds, `event ${event.seq} (${event.type}) should not have happened`);
    const hasRunOut = ({ latest, ends }) => Math.max(now, latest) >= ends;
    const agree = (answer, recorded) => {
      assert.deepEqual(
        recorded,
        answer,
        `event ${event.seq} is ${JSON.stringify(recorded)}, and the model has ${JSON.stringify(answer)}`,
      );
      expected.set(event.seq, answer);
    };
    const steps = {
      'tool.defined': () =>
        Object.assign(model, { payVersion: event.tool.version, payIsOwned: isOwned(event.tool.version) }),
      'object.defined': () => {},
      'role.defined': () => model.defineRole(ROLES.find(({ owner }) => owner === event.role.owner)),
      'role.revoked': () => Object.assign(model.role(event.role), { revoked: true }),
      'task.opened': () => model.open(documents.get(event.task.id) ?? asks.get(event.task.id), now),
      'task.closed': () => Object.assign(model.task(event.task), { closed: true }),
      'task.expired': () => check(hasRunOut(model.task(event.task))),
      'card.granted': () => model.grant(documents.get(event.card.id), event.by, now),
      'card.revoked': () => {
        const { decision, byAdmin } = Object.assign(model.card(event.card), { revoked: true });
        check(decision !== 'deny' || !byAdmin || !model.key(event.by));
      },
      'key.created': () => model.keys.push({ ...KEYS.find(({ name }) => name === event.key.name) }),
      'key.revoked': () => Object.assign(model.key(`key:${event.name}`), { revoked: true }),
      'guardrail.defined': () => model.guardrails.apply(GUARDRAILS[Number(event.guardrail.description)]),
      'guardrail.revoked': () => model.guardrails.lift(event.name),
      // The model works out for itself what an approval remembers, and a rejection takes back.
      'targets.remembered': () => {},
      'targets.forgotten': () => {},
      'card.expired': () => check(model.card(event.card).decision !== 'deny' && hasRunOut(model.card(event.card))),
      'ledger.frozen': () => Object.assign(model, { frozen: true }),
      'ledger.unfrozen': () => Object.assign(model, { frozen: false }),
      'review.expired': () => check(now >= Object.assign(call, { state: 'expired' }).due),
      'call.approved': () => {
        const { group, person, revoked } = model.key(event.by) ?? {};
        const named = call.rules.flatMap(({ groups = [] }) => groups);
        check(['review', 'approved'].includes(call.state) && now < call.due && !revoked);
        const takesAnyone = named.length === 0 || call.rules.some(({ groups, count }) => !groups && count > 1);
        check((takesAnyone || named.includes(group)) && !model.behind(call.request, now).includes(person));
        model.approve(call, event.by, event.remember, now);
      },
      'call.rejected': () => {
        check(['review', 'approved'].includes(call.state) && now < call.due);
        model.reject(call, now);
      },
      'approval.withdrawn': () => {
        check(call.state === 'approved' && call.approvals.some(({ key }) => key?.revoked));
        call.state = 'review';
      },
      'review.noted': () => check(call.state !== 'review'),
      'ledger.archived': () => {},
      'archive.dropped': () => {},
      'calls.dropped': () => {
        check(event.calls.every((id) => !['review', 'approved', 'started', 'unknown'].includes(model.call(id).state)));
        for (const id of event.calls) model.drop(id);
      },
      'call.decided': () => {
        const { reason, card, repeat } = event;
        agree(model.decide(requestOf(event), owners.get(event.facts.attempt), now, event.blocked_by), {
          reason,
          call: event.call,
          ...(reason === 'allowed' && !repeat && { card }),
        });
      },
      'evidence.recorded': () => {
        if (event.source === 'deadline') check(call.state === 'started' && now >= call.due);
        agree(model.evidence(event, now), {
          state: event.state,
          deliver: !event.withheld && !['unmatched', 'never_allowed'].includes(event.flag),
        });
      },
    };
    steps[event.type]();
    model.stamped(now);
  }
  return expected;
}

/** These are judged from what clients were told, without the model. */
function checkPromises(events, { documents, decisions }) {
  const chainOf = (id) => (id ? [id, ...chainOf(documents.get(id).parent)] : []);
  const allows = decisions.filter(({ answer }) => answer.decision === 'allow');
  const permitted = new Map();
  for (const { request, answer, revoked } of allows) {
    const { subject, actor } = documents.get(answer.card);
    assert.equal(subject ?? actor, request.subject, 'a call was allowed without a card of its own');
    assert.ok(
      ![...chainOf(answer.card), `all of ${request.task}`].some((right) => revoked.includes(right)),
      'a call was allowed after a revoke was acknowledged',
    );
    assert.equal(
      permitted.get(answer.call)?.request.attempt ?? request.attempt,
      request.attempt,
      'two workers got one permission',
    );
    permitted.set(answer.call, { request, answer });
    const needsPerson = chainOf(answer.card).some(
      (id) =>
        documents.get(id).requires_human_for || request.args?.amount > documents.get(id).requires_human_above?.amount,
    );
    const approved = events.some(
      ({ type, call, seq }) => type === 'call.approved' && call === answer.call && seq < answer.seq,
    );
    assert.ok(approved || !needsPerson, 'a call was allowed without its approval');
  }
  for (const { id, limit } of documents.values()) {
    const count = [...permitted.values()].filter(({ answer }) => chainOf(answer.card).includes(id)).length;
    assert.ok(limit.calls.per || count <= limit.calls, `${id} allowed more than its limit`);
  }
  const ended = new Set();
  for (const { type, reason, card, repeat } of events) {
    if (type === 'card.expired') ended.add(card);
    assert.ok(
      reason !== 'allowed' || repeat || !chainOf(card).some((id) => ended.has(id)),
      'an expired card came back',
    );
  }
}

async function checkProjections(events, { nodes }, tenant) {
  const folded = new Draft();
  for (const event of events) evolve(folded, event);
  for (const { ledger } of nodes) {
    await ledger.tenant(tenant).transact(({ view }) => {
      for (const [table, rows] of folded.changes) {
        for (const [key, row] of rows) {
          const live = view.get(table, key);
          if (JSON.stringify(live) !== JSON.stringify(row))
            assert.equal(
              canonical(live ?? null),
              canonical(row ?? null),
              `${table} ${key} differs from a fold of the log`,
            );
        }
      }
    });
  }
}

/** Throws if anything in a finished run breaks a promise. Gives its events. Precondition: faults have stopped. */
export async function judgeRun(world, workload) {
  const events = [];
  for await (const page of readProven(world.store, workload.tenant, { seq: 0, hash: '0'.repeat(64) }, world.keyring))
    events.push(...page.events);
  assert.ok(!JSON.stringify(events).includes(CANARY), 'the log holds content');

  const { secrets } = world.nodes[0].ledger.tenant(workload.tenant);
  const requests = new Map(
    [...workload.requests].map(([attempt, request]) => [secrets.mac('attempt', attempt), request]),
  );
  const expected = expectedAnswers(events, workload, world, ({ facts }) => requests.get(facts.attempt));
  const told = new Set();
  for (const { request, answer } of workload.decisions) {
    const { reason, call } = expected.get(answer.seq);
    assert.deepEqual(
      [answer.reason, answer.call, request],
      [reason, call, requests.get(events[answer.seq - 1].facts.attempt)],
    );
    assert.ok(!told.has(answer.seq), 'two answers were given for one event');
    told.add(answer.seq);
  }
  for (const { seq, state, deliver } of workload.reports) assert.deepEqual({ state, deliver }, expected.get(seq));
  checkPromises(events, workload);
  await checkProjections(events, world, workload.tenant);
  return events;
}
