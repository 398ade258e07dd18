import assert from 'node:assert/strict';
import { canonical } from '@permit/audit';
import { Draft, evolve } from '@permit/core';
import { readProven } from '@permit/ledger';
import { Model } from './model.ts';
import { CANARY, isOwned, ROLES } from './workload.ts';

/** The log gives the order in which things happened. What should have been answered comes from the model. */
function expectedAnswers(events, { documents }, { owners }, requestOf) {
  const model = new Model();
  const expected = new Map();
  for (const event of events) {
    const now = Date.parse(event.at);
    const call = model.call(event.call);
    const check = (holds) => assert.ok(holds, `event ${event.seq} (${event.type}) should not have happened`);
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
      'task.opened': () => model.open(documents.get(event.task.id), now),
      'task.closed': () => Object.assign(model.task(event.task), { closed: true }),
      'task.expired': () => check(now >= Object.assign(model.task(event.task), { expired: true }).ends),
      'card.granted': () => model.grant(documents.get(event.card.id), now),
      'card.revoked': () => Object.assign(model.card(event.card), { revoked: true }),
      'card.expired': () => check(now >= Object.assign(model.card(event.card), { expired: true }).ends),
      'ledger.frozen': () => Object.assign(model, { frozen: true }),
      'ledger.unfrozen': () => Object.assign(model, { frozen: false }),
      'review.expired': () => check(now >= Object.assign(call, { state: 'expired' }).due),
      'call.approved': () => {
        check(call.state === 'review' && now < call.due);
        Object.assign(call, { state: 'approved', due: now + 3_600_000 });
      },
      'call.rejected': () => {
        check(['review', 'approved'].includes(call.state) && now < call.due);
        Object.assign(call, { state: 'rejected', due: now + 3_600_000 });
      },
      'call.decided': () => {
        const { reason, card, repeat } = event;
        agree(model.decide(requestOf(event), owners.get(event.facts.attempt), now), {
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
  for (const { reason, card, refused_by = card, repeat } of events) {
    if (reason === 'card_expired') ended.add(refused_by);
    assert.ok(
      reason !== 'allowed' || repeat || !chainOf(card).some((id) => ended.has(id)),
      'an expired card came back',
    );
  }
}

async function checkProjections(events, { nodes }) {
  const folded = new Draft();
  for (const event of events) evolve(folded, event);
  for (const { ledger } of nodes) {
    await ledger.tenant('default').transact(({ view }) => {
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
  for await (const page of readProven(world.store, 'default', { seq: 0, hash: '0'.repeat(64) }, world.keyring.lookup))
    events.push(...page.events);
  assert.ok(!JSON.stringify(events).includes(CANARY), 'the log holds content');

  const { secrets } = world.nodes[0].ledger.tenant('default');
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
  await checkProjections(events, world);
  return events;
}
