// The rules, written a second time as plainly as possible. It shares no code with the product, sees requests as they
// were sent, and keeps lists that it searches from the start.

import { Guardrails, HOUR, inScope, isApproved, isOver, lifeOf, MINUTE, minutes, targetOf } from './model-rules.ts';

/** How far a card can get. Reasons on one line tie. */
const STAGES = [
  ['card_not_allowed', 'card_revoked', 'card_expired', 'role_revoked'],
  ['tool_not_allowed'],
  ['policy_stale'],
  ['operation_not_allowed'],
  ['scope_mismatch'],
  ['object_forbidden', 'owner_unverified'],
  ['outcome_pending', 'already_done'],
  ['limit_exceeded'],
];
const progress = (reason) => STAGES.findIndex((reasons) => reasons.includes(reason));
const contentOf = ({ subject, task, tool, resource, args }) => JSON.stringify([subject, task, tool, resource, args]);
const actionOf = (request, subject = request.subject) => contentOf({ ...request, subject, task: undefined });
const entryOf = ({ allowed, denied }, tool) => !denied?.includes(tool) && allowed.find((one) => one.tool === tool);
const rightOf = (ttl, now) => ({ given: now, latest: now, ends: now + minutes(ttl) });
const isWaiting = (call) => call.state === 'review' || call.state === 'approved';

export class Model {
  cards = [];
  tasks = [];
  /** `{ name, document, revoked }`. A role that is applied after its revoke is another one. */
  roles = [];
  calls = [];
  /** The ids of calls that were dropped. */
  dropped = new Set();
  /** Every change to a budget: `{ card, unit, amount, window }`. */
  entries = [];
  /** `{ name, kind, person, group, revoked }`. A key under a used name is another one. */
  keys = [];
  guardrails = new Guardrails();
  /** `{ actions, until }`. */
  rejections = [];
  /** `{ card, target, call, approvals }`, each also a right. */
  remembered = [];
  frozen = false;
  payVersion = 0;
  /** Whether `pay`, as it is defined now, has its account's owner asked. */
  payIsOwned = false;

  card = (id) => this.cards.find((card) => card.id === id);
  task = (id) => this.tasks.find((task) => task.id === id);
  role = (name) => this.roles.findLast((role) => role.name === name);
  key = (actor) => this.keys.findLast(({ name }) => `key:${name}` === actor);
  call = (id) => this.calls.find((call) => call.ids.includes(id));
  chain = (card) => (card ? [card, ...this.chain(this.card(card.parent))] : []);
  endOf = (card, now) => (card.revoked ? 'card_revoked' : isOver(card, now) ? 'card_expired' : undefined);

  /** An event was stamped with this time. */
  stamped(now) {
    const ofCalls = this.calls.flatMap((call) => [call, ...call.approvals]);
    for (const right of [...this.cards, ...this.tasks, ...this.remembered, ...ofCalls])
      right.latest = Math.max(right.latest, now);
  }

  /** The cards that restrict, or delegate: by the clock alone, and until a person ends them. */
  binding = (subject, task, now) =>
    this.cards.filter(
      (card) =>
        card.subject === subject &&
        (!card.task || card.task === task) &&
        this.chain(card).every(
          (one) => now < one.ends && !one.revoked && !one.role?.revoked && !this.task(one.task)?.closed,
        ),
    );

  behind({ subject, task }, now) {
    const subjects = new Set([subject]);
    for (const one of subjects) {
      for (const card of this.binding(one, task, now).flatMap(this.chain)) subjects.add(card.subject);
    }
    return [...subjects];
  }

  defineRole(document) {
    const role = this.role(document.role);
    if (role && !role.revoked) role.document = document;
    else this.roles.push({ name: document.role, document });
  }

  open(manifest, now) {
    this.tasks.push({ ...manifest, ...rightOf(manifest.ttl, now) });
  }

  grant(document, by, now) {
    const { id, actor, resource } = document;
    const card = actor
      ? { ...document, subject: actor, task: id, tools: ['pay'], scope: { resources: resource } }
      : document;
    const role = this.role(card.role);
    this.cards.push({
      ...card,
      task: card.task ?? this.card(card.parent)?.task,
      ...rightOf(card.ttl, now),
      byAdmin: !this.key(by),
      role,
      pinnedRole: role?.document,
      payVersion: this.payVersion,
    });
  }

  windowOf(card, unit, now) {
    return card.limit[unit]?.per ? Math.floor(now / MINUTE) : 0;
  }

  used(card, unit, now) {
    const window = this.windowOf(card, unit, now);
    const counted = this.entries.filter(
      (entry) => entry.card === card && entry.unit === unit && entry.window === window,
    );
    return counted.reduce((sum, { amount }) => sum + amount, 0);
  }

  left(chain, unit, now) {
    return Math.min(
      ...chain.map((card) => (card.limit[unit]?.max ?? card.limit[unit] ?? Infinity) - this.used(card, unit, now)),
    );
  }

  charge(call, unit, amount, now) {
    for (const card of this.chain(call.card)) {
      const reserved = this.entries.find((entry) => entry.call === call && entry.card === card && entry.unit === unit);
      this.entries.push({
        call,
        card,
        unit,
        amount,
        window: amount > 0 ? this.windowOf(card, unit, now) : reserved.window,
      });
    }
  }

  isDenied = (subject, tool, now) =>
    this.binding(subject, undefined, now).some((card) => card.decision === 'deny' && card.tools.includes(tool));

  whyEnded(chain, tool, now) {
    if (chain.some((card) => this.isDenied(card.subject, tool, now))) return 'card_not_allowed';
    return chain.map((card) => this.endOf(card, now) ?? (card.role?.revoked && 'role_revoked')).find(Boolean);
  }

  /** A task is its actor's, and that of whoever was given a card in it. */
  whyNoTask({ task: id, subject }, now) {
    if (!id) return undefined;
    const task = this.task(id);
    const isIn = task?.actor === subject || this.cards.some((card) => card.task === id && card.subject === subject);
    if (!isIn) return 'task_unknown';
    return task.closed ? 'task_closed' : isOver(task, now) && 'task_expired';
  }

  whyHeld(request, now) {
    const same = this.calls.filter(
      (call) =>
        call.card &&
        call.request.tool === 'pay' &&
        call.request.subject === request.subject &&
        call.request.args.to === request.args.to,
    );
    const isSame = (call) => actionOf(call.request) === actionOf(request);
    if (
      same.some((call) => call.state === 'unknown' || (call.state === 'started' && (now >= call.due || isSame(call))))
    )
      return 'outcome_pending';
    const doneUntil = same
      .filter(isSame)
      .sort((one, other) => (one.doneAs ?? 0) - (other.doneAs ?? 0))
      .at(-1)?.doneUntil;
    return now < doneUntil ? 'already_done' : undefined;
  }

  covers(card, request, now) {
    const pays = request.tool === 'pay';
    const isNamed = pays && card.scope.requested && this.task(request.task)?.request?.includes(` ${request.args.to}.`);
    const entry = this.remembered.findLast((one) => one.card === card && one.target === targetOf(request));
    const isKept = entry && !isOver(entry, now) && !entry.approvals.some(({ key }) => key?.revoked);
    return inScope(request, pays ? card.scope.resources : card.scope.paths) || isNamed || isKept;
  }

  asks = (card, request) =>
    request.tool === 'pay' && (card.requires_human_for || request.args.amount > card.requires_human_above?.amount);

  whyNot(card, request, owner, now) {
    const chain = this.chain(card);
    const { tool } = request;
    const pays = tool === 'pay';
    const isStale = (one) => (pays && one.payVersion !== this.payVersion) || one.pinnedRole !== one.role?.document;
    // What a role says counts only while it is as it was pinned.
    const entries = chain
      .filter((one) => one.role && one.role.document === one.pinnedRole)
      .map((one) => entryOf(one.pinnedRole, tool));
    const fits =
      this.left(chain, 'calls', now) >= 1 &&
      (pays ? this.left(chain, 'amount', now) >= request.args.amount : this.left(chain, 'bytes', now) > 0);
    return (
      this.whyEnded(chain, tool, now) ||
      (chain.some(({ tools }) => !tools.includes(tool)) && 'tool_not_allowed') ||
      (entries.some((entry) => !entry) && 'tool_not_allowed') ||
      (chain.some(isStale) && 'policy_stale') ||
      (entries.some(({ operation }) => operation !== (pays ? 'send' : 'read')) && 'operation_not_allowed') ||
      (chain.some((one) => !one.otherwise && !this.covers(one, request, now)) && 'scope_mismatch') ||
      (entries.some(({ scope }) => !inScope(request, [scope])) && 'scope_mismatch') ||
      (pays && this.payIsOwned && owner === 'forbidden' && 'object_forbidden') ||
      (pays && this.payIsOwned && owner !== 'allowed' && 'owner_unverified') ||
      (pays && this.whyHeld(request, now)) ||
      (!fits && 'limit_exceeded')
    );
  }

  /** The gates from identity to limit. */
  judge(request, owner, now, blocker) {
    if (this.frozen) return { reason: 'ledger_frozen' };
    const noTask = this.whyNoTask(request, now);
    if (noTask) return { reason: noTask };
    if (blocker && blocker.state !== 'failed' && actionOf(blocker.request) === actionOf(request))
      return { reason: 'already_done' };
    if (this.behind(request, now).some((subject) => this.isDenied(subject, request.tool, now)))
      return { reason: 'card_not_allowed' };
    const own = this.cards.filter((card) => card.subject === request.subject && card.decision !== 'deny');
    const held = own.filter(({ task }) => !task || task === request.task);
    const names = (card) => card.tools.includes(request.tool);
    const naming = held.filter(names);
    if (naming.length === 0 && !request.task && own.some(names)) return { reason: 'task_unknown' };
    const tried = (naming.length > 0 ? naming : held).map((card) => ({
      card,
      reason: this.whyNot(card, request, owner, now),
      asking: this.chain(card).filter(
        (one) => this.asks(one, request) || (one.otherwise && !this.covers(one, request, now)),
      ),
      ends: Math.min(...this.chain(card).flatMap(({ ends, task }) => [ends, this.task(task)?.ends ?? ends])),
    }));
    const [best] = tried
      .filter(({ reason }) => !reason)
      .sort((one, other) => (one.asking.length > 0) - (other.asking.length > 0) || one.ends - other.ends);
    const furthest = tried.sort((one, other) => progress(one.reason) - progress(other.reason)).at(-1);
    return best ?? { reason: furthest?.reason ?? 'no_card' };
  }

  /** What the call has spent or held back stays, and its id leads to it no more. */
  drop(id) {
    const call = this.call(id);
    call.ids = call.ids.filter((other) => other !== id);
    this.dropped.add(id);
  }

  /** The call that held this one back, once it is settled. */
  blockerOf(call) {
    const blocker = call?.state === 'denied' && call.reason === 'outcome_pending' && this.call(call.blockedBy);
    return blocker && blocker.state !== 'started' && blocker.state !== 'unknown' ? blocker : undefined;
  }

  /** The gates from the guardrails on. Gives the reason, and the `approvers` of each rule that asks. */
  restrict(request, asking, approvals, now) {
    const behind = this.behind(request, now);
    const acting = this.guardrails.acting(request, behind, now);
    const denying = acting.filter(({ then }) => then === 'deny');
    if (denying.length > 0)
      return { reason: denying.every(({ limit }) => limit) ? 'limit_exceeded' : 'guardrail_denied' };
    const actions = behind.map((subject) => actionOf(request, subject));
    if (this.rejections.some((one) => now < one.until && one.actions.some((action) => actions.includes(action))))
      return { reason: 'approval_rejected' };
    // Promise 10: any card of these subjects may ask, whichever pays.
    const others = behind
      .flatMap((subject) => this.binding(subject, request.task, now))
      .filter(
        (card) => card.tools.includes(request.tool) && this.asks(card, request) && this.covers(card, request, now),
      );
    const rules = [...acting, ...asking, ...others].map(({ approvers = {} }) => approvers);
    return { reason: rules.length === 0 || isApproved(approvals, rules, now) ? 'allowed' : 'approval_required', rules };
  }

  approve(call, by, remember, now) {
    const key = this.key(by);
    const { person = 'admin', group } = key ?? {};
    const isNamed = call.rules.some(({ groups }) => groups?.includes(group));
    const others = call.approvals.filter((one) => one.person !== person && !one.key?.revoked);
    call.approvals = [...others, { key, person, group: isNamed && group, remember, given: now, latest: now }];
    call.state = isApproved(call.approvals, call.rules, now) ? 'approved' : 'review';
    if (call.state === 'review') return;
    call.due = now + lifeOf(call.rules);
    if (!call.approvals.every((one) => one.remember)) return;
    for (const card of this.chain(call.asked).filter((one) => one.remember && !this.covers(one, call.request, now))) {
      const { approvals, request } = call;
      this.remembered.push({ card, target: targetOf(request), call, approvals, ...rightOf(card.remember, now) });
    }
  }

  reject(call, now) {
    call.state = 'rejected';
    this.rejections.push({ actions: call.actions, until: now + lifeOf(call.rules) });
    const chain = this.chain(call.asked);
    for (const entry of this.remembered) if (entry.call === call && chain.includes(entry.card)) entry.ends = 0;
  }

  /** The answer to an id that was sent before, unless the gates must run again. */
  repeat(prior, request, now) {
    if (contentOf(prior.request) !== contentOf(request)) {
      return isWaiting(prior) && prior.request.subject === request.subject ? 'approval_mismatch' : 'id_reused';
    }
    if (prior.state === 'denied') return this.blockerOf(prior) ? undefined : prior.reason;
    if (prior.state === 'rejected') return 'approval_rejected';
    if (prior.state === 'expired' || (isWaiting(prior) && now >= prior.due)) return 'approval_expired';
    if (isWaiting(prior)) return undefined;
    const sameAsker =
      prior.request.attempt === request.attempt && (request.tool !== 'pay' || prior.payVersion === this.payVersion);
    const ended = this.whyNoTask(request, now) || this.whyEnded(this.chain(prior.card), request.tool, now);
    const behind = this.behind(request, now);
    const forbidden =
      behind.some((subject) => this.isDenied(subject, request.tool, now)) ||
      this.guardrails.acting(request, behind, now).some(({ then, limit }) => then === 'deny' && !limit);
    const stillGood = Math.max(now, prior.latest) < prior.runBy && !this.frozen && !ended && !forbidden;
    return prior.state === 'started' && sameAsker && stillGood ? 'allowed' : 'duplicate_call';
  }

  /** `owner` is what the account's owner says, if asked. Of several calls that hold one back, the log says which it was told of. */
  decide(request, owner, now, blockedBy) {
    if (this.dropped.has(request.id) && !this.call(request.id))
      this.calls.push({ ids: [request.id], request, state: 'denied', reason: 'duplicate_call', approvals: [] });
    const prior = this.call(request.id);
    const repeated = prior && this.repeat(prior, request, now);
    if (repeated) return { reason: repeated, call: repeated === 'id_reused' ? request.id : prior.ids[0] };

    const blocker = this.blockerOf(prior);
    const standing = this.calls.findLast(
      (call) =>
        isWaiting(call) &&
        now < call.due &&
        call.payVersion === this.payVersion &&
        contentOf(call.request) === contentOf(request),
    );
    const asked = prior && !blocker ? prior : standing;
    const call = asked ?? prior ?? { ids: [], request, state: 'denied', approvals: [] };
    if (!asked && !prior) this.calls.push(call);
    if (call !== prior) call.ids.push(request.id);
    if (prior && call !== prior) prior.ids = [];
    if (!asked) call.payVersion = this.payVersion;

    const { card, asking, ends, reason: refusal } = this.judge(request, owner, now, blocker);
    const mismatch = call.payVersion !== this.payVersion && 'approval_mismatch';
    const { reason, rules } =
      refusal || mismatch ? { reason: refusal || mismatch } : this.restrict(request, asking, call.approvals, now);

    if (call.state === 'denied') Object.assign(call, { reason, blockedBy });
    if (reason === 'approval_required') {
      const due = !call.rules || lifeOf(rules) < lifeOf(call.rules) ? now + lifeOf(rules) : Infinity;
      call.actions ??= this.behind(request, now).map((subject) => actionOf(request, subject));
      Object.assign(call, {
        state: 'review',
        rules,
        asked: card,
        due: Math.min(call.due ?? Infinity, due),
      });
    }
    if (reason !== 'allowed') return { reason, call: call.ids[0] };
    const runBy = Math.min(now + 30_000, ends);
    Object.assign(call, { state: 'started', request, card, runBy, due: runBy + MINUTE, bytes: 0, latest: now });
    this.guardrails.allowed(call, this.behind(request, now), now);
    this.charge(call, 'calls', 1, now);
    if (request.tool === 'pay') this.charge(call, 'amount', request.args.amount, now);
    return { reason, call: call.ids[0], card: card.id };
  }

  /** A read's result is delivered, and charged, only if it fits. */
  deliver(call, bytes, now) {
    if (call.withheld || bytes <= call.bytes) return;
    if (bytes - call.bytes > this.left(this.chain(call.card), 'bytes', now)) call.withheld = true;
    else this.charge(call, 'bytes', bytes - call.bytes, now);
    call.bytes = bytes;
  }

  evidence({ call: id, status, source, usage, seq }, now) {
    const call = this.call(id);
    if (!call?.card) return { state: call?.state, deliver: false };
    const before = call.state;
    const open = before === 'started' || before === 'unknown' || call.fellSilent;
    const ran = status === 'succeeded' || status === 'errored';
    if (status === 'unknown' ? before === 'started' : open || (before === 'failed' && ran)) call.state = status;
    call.fellSilent = source === 'deadline';

    if (call.request.tool === 'pay') {
      if ((before === 'failed') !== (call.state === 'failed'))
        this.charge(call, 'amount', (ran ? 1 : -1) * call.request.args.amount, now);
      const doubted =
        before === 'unknown' ||
        before === 'failed' ||
        status === 'unknown' ||
        (before === 'started' && now >= call.due);
      if (['succeeded', 'errored'].includes(call.state) && doubted)
        Object.assign(call, { doneUntil: now + HOUR, doneAs: seq });
    } else if (ran) {
      this.deliver(call, Number(usage?.bytes ?? 0), now);
    }
    return { state: call.state, deliver: !call.withheld };
  }
}
