// The rules, written a second time as plainly as possible. It shares no code with the product, sees requests as they
// were sent, and keeps lists that it searches from the start.

const [MINUTE, HOUR] = [60_000, 3_600_000];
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
const targetOf = ({ resource, args }) => resource ?? `account:${args.to}`;
const entryOf = ({ allowed, denied }, tool) => !denied?.includes(tool) && allowed.find((one) => one.tool === tool);
const endsOf = ({ ttl }, now) => now + Number.parseInt(ttl, 10) * MINUTE;
const isWaiting = (call) => call.state === 'review' || call.state === 'approved';

export class Model {
  cards = [];
  tasks = [];
  /** `{ name, document, revoked }`. A role that is applied after its revoke is another one. */
  roles = [];
  calls = [];
  /** Every change to a budget: `{ card, unit, amount, window }`. */
  entries = [];
  frozen = false;
  payVersion = 0;
  /** Whether `pay`, as it is defined now, has its account's owner asked. */
  payIsOwned = false;

  card = (id) => this.cards.find((card) => card.id === id);
  task = (id) => this.tasks.find((task) => task.id === id);
  role = (name) => this.roles.findLast((role) => role.name === name);
  call = (id) => this.calls.find((call) => call.ids.includes(id));
  chain = (card) => (card ? [card, ...this.chain(this.card(card.parent))] : []);
  endOf = (card, now) =>
    card.revoked ? 'card_revoked' : card.expired || now >= card.ends ? 'card_expired' : undefined;

  defineRole(document) {
    const role = this.role(document.role);
    if (role && !role.revoked) role.document = document;
    else this.roles.push({ name: document.role, document });
  }

  open(manifest, now) {
    this.tasks.push({ id: manifest.id, ends: endsOf(manifest, now) });
  }

  grant(document, now) {
    const { id, actor, resource } = document;
    const card = actor
      ? { ...document, subject: actor, task: id, tools: ['pay'], scope: { resources: resource } }
      : document;
    const role = this.role(card.role);
    this.cards.push({
      ...card,
      task: card.task ?? this.card(card.parent)?.task,
      ends: endsOf(card, now),
      role,
      pinnedRole: role?.document,
      payVersion: this.payVersion,
    });
  }

  windowOf(card, unit, now) {
    if (!card.limit[unit]?.per) return 0;
    const earlier = this.entries.filter((entry) => entry.card === card && entry.unit === unit);
    return Math.max(Math.floor(now / MINUTE), ...earlier.map(({ window }) => window));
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
      const window = this.windowOf(card, unit, now);
      const reserved = this.entries.find((entry) => entry.call === call && entry.card === card && entry.unit === unit);
      if (amount > 0 || reserved?.window === window) this.entries.push({ call, card, unit, amount, window });
    }
  }

  isDenied = (subject, tool, now) =>
    this.cards.some(
      (card) =>
        card.decision === 'deny' && card.subject === subject && card.tools.includes(tool) && !this.endOf(card, now),
    );

  whyEnded(chain, tool, now) {
    if (chain.some((card) => this.isDenied(card.subject, tool, now))) return 'card_not_allowed';
    return chain.map((card) => this.endOf(card, now) ?? (card.role?.revoked && 'role_revoked')).find(Boolean);
  }

  /** A task is its actor's, and that of whoever was given a card in it. */
  whyNoTask({ task: id, subject }, now) {
    if (!id) return undefined;
    const task = this.task(id);
    if (!task || !this.cards.some((card) => card.task === id && card.subject === subject)) return 'task_unknown';
    return task.closed ? 'task_closed' : (task.expired || now >= task.ends) && 'task_expired';
  }

  whyHeld(request, now) {
    const same = this.calls.filter(
      (call) =>
        call.card &&
        call.request.tool === 'pay' &&
        call.request.subject === request.subject &&
        call.request.args.to === request.args.to,
    );
    const isSame = (call) => contentOf(call.request) === contentOf(request);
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

  whyNot(card, request, owner, now) {
    const chain = this.chain(card);
    const { tool } = request;
    const pays = tool === 'pay';
    const isStale = (one) => (pays && one.payVersion !== this.payVersion) || one.pinnedRole !== one.role?.document;
    // What a role says counts only while it is as it was pinned.
    const entries = chain
      .filter((one) => one.role && one.role.document === one.pinnedRole)
      .map((one) => entryOf(one.pinnedRole, tool));
    const inScope = (patterns) => patterns.some((one) => targetOf(request).startsWith(one.replace(/\*+$/, '')));
    const fits =
      this.left(chain, 'calls', now) >= 1 &&
      (pays ? this.left(chain, 'amount', now) >= request.args.amount : this.left(chain, 'bytes', now) > 0);
    return (
      this.whyEnded(chain, tool, now) ||
      (chain.some(({ tools }) => !tools.includes(tool)) && 'tool_not_allowed') ||
      (entries.some((entry) => !entry) && 'tool_not_allowed') ||
      (chain.some(isStale) && 'policy_stale') ||
      (entries.some(({ operation }) => operation !== (pays ? 'send' : 'read')) && 'operation_not_allowed') ||
      (chain.some(({ scope }) => !inScope(pays ? scope.resources : scope.paths)) && 'scope_mismatch') ||
      (entries.some(({ scope }) => !inScope([scope])) && 'scope_mismatch') ||
      (pays && this.payIsOwned && owner === 'forbidden' && 'object_forbidden') ||
      (pays && this.payIsOwned && owner !== 'allowed' && 'owner_unverified') ||
      (pays && this.whyHeld(request, now)) ||
      (!fits && 'limit_exceeded')
    );
  }

  /** The gates from identity to limit. */
  judge(request, owner, now) {
    if (this.frozen) return { reason: 'ledger_frozen' };
    const noTask = this.whyNoTask(request, now);
    if (noTask) return { reason: noTask };
    if (this.isDenied(request.subject, request.tool, now)) return { reason: 'card_not_allowed' };
    const own = this.cards.filter((card) => card.subject === request.subject && card.decision !== 'deny');
    const held = own.filter(({ task }) => !task || task === request.task);
    const names = (card) => card.tools.includes(request.tool);
    const naming = held.filter(names);
    if (naming.length === 0 && !request.task && own.some(names)) return { reason: 'task_unknown' };
    const tried = (naming.length > 0 ? naming : held).map((card) => ({
      card,
      reason: this.whyNot(card, request, owner, now),
      person: this.chain(card).some(
        (one) => one.requires_human_for || request.args?.amount > one.requires_human_above?.amount,
      ),
      ends: Math.min(...this.chain(card).flatMap(({ ends, task }) => [ends, this.task(task)?.ends ?? ends])),
    }));
    const [best] = tried
      .filter(({ reason }) => !reason)
      .sort((one, other) => one.person - other.person || one.ends - other.ends);
    const furthest = tried.sort((one, other) => progress(one.reason) - progress(other.reason)).at(-1);
    return best ?? { reason: furthest?.reason ?? 'no_card' };
  }

  /** The answer to an id that was sent before, unless the gates must run again. */
  repeat(prior, request, now) {
    if (contentOf(prior.request) !== contentOf(request)) {
      return isWaiting(prior) && prior.request.subject === request.subject ? 'approval_mismatch' : 'id_reused';
    }
    if (prior.state === 'denied') return prior.reason;
    if (prior.state === 'rejected') return 'approval_rejected';
    if (prior.state === 'expired' || (isWaiting(prior) && now >= prior.due)) return 'approval_expired';
    if (isWaiting(prior)) return undefined;
    const sameAsker =
      prior.request.attempt === request.attempt && (request.tool !== 'pay' || prior.payVersion === this.payVersion);
    const ended = this.whyNoTask(request, now) || this.whyEnded(this.chain(prior.card), request.tool, now);
    const stillGood = now < prior.runBy && !this.frozen && !ended;
    return prior.state === 'started' && sameAsker && stillGood ? 'allowed' : 'duplicate_call';
  }

  /** `owner` is what the account's owner says of this request, if asked. */
  decide(request, owner, now) {
    const prior = this.call(request.id);
    const repeated = prior && this.repeat(prior, request, now);
    if (repeated) return { reason: repeated, call: repeated === 'id_reused' ? request.id : prior.ids[0] };

    const last = this.calls.findLast(
      (call) => call.reviewed && call.payVersion === this.payVersion && contentOf(call.request) === contentOf(request),
    );
    const asked =
      prior ?? (last && (isWaiting(last) || last.state === 'rejected') && now < last.due ? last : undefined);
    const call = asked && isWaiting(asked) ? asked : { ids: [], request, state: 'denied', payVersion: this.payVersion };
    if (call !== asked) this.calls.push(call);
    if (!prior) call.ids.push(request.id);

    const { card, person, ends, reason: refusal } = this.judge(request, owner, now);
    let reason = refusal || 'allowed';
    if (!refusal && call.payVersion !== this.payVersion) reason = 'approval_mismatch';
    else if (!refusal && person && asked?.state !== 'approved')
      reason = asked?.state === 'rejected' ? 'approval_rejected' : 'approval_required';

    if (call.state === 'denied') call.reason = reason;
    if (reason === 'approval_required' && !asked)
      Object.assign(call, { state: 'review', reviewed: true, due: now + HOUR });
    if (reason !== 'allowed') return { reason, call: call.ids[0] };
    const runBy = Math.min(now + 30_000, ends);
    Object.assign(call, { state: 'started', request, card, runBy, due: runBy + MINUTE, bytes: 0 });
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
      if (call.state === 'succeeded' && doubted) Object.assign(call, { doneUntil: now + HOUR, doneAs: seq });
    } else if (ran) {
      this.deliver(call, Number(usage?.bytes ?? 0), now);
    }
    return { state: call.state, deliver: !call.withheld };
  }
}
