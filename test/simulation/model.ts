// The rules, written a second time as plainly as possible. It shares no code with the product, sees requests as they
// were sent, and keeps lists that it searches from the start.

const [MINUTE, HOUR] = [60_000, 3_600_000];
const ORDER = [
  'tool_not_allowed',
  'policy_stale',
  'scope_mismatch',
  'outcome_pending',
  'already_done',
  'limit_exceeded',
];
/** The reasons of the card gate are not listed, so they tie, and come first. */
const progress = (reason) => ORDER.indexOf(reason);
const contentOf = ({ subject, tool, resource, args }) => JSON.stringify([subject, tool, resource, args]);
const isWaiting = (call) => call.state === 'review' || call.state === 'approved';

export class Model {
  cards = [];
  calls = [];
  /** Every change to a budget: `{ card, unit, amount, window }`. */
  entries = [];
  frozen = false;
  payVersion = 0;

  card = (id) => this.cards.find((card) => card.id === id);
  call = (id) => this.calls.find((call) => call.ids.includes(id));
  chain = (card) => (card ? [card, ...this.chain(this.card(card.parent))] : []);
  endOf = (card, now) =>
    card.revoked ? 'card_revoked' : card.expired || now >= card.ends ? 'card_expired' : undefined;

  grant(document, now) {
    this.cards.push({
      ...document,
      ends: now + Number.parseInt(document.ttl, 10) * MINUTE,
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
    return chain.map((card) => this.endOf(card, now)).find(Boolean);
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

  whyNot(card, request, now) {
    const chain = this.chain(card);
    const pays = request.tool === 'pay';
    const inScope = ({ scope }) =>
      pays
        ? scope.resources.some((one) => one === 'account:*' || one === `account:${request.args.to}`)
        : scope.paths.some((one) => request.resource.startsWith(one.slice(0, -2)));
    const fits =
      this.left(chain, 'calls', now) >= 1 &&
      (pays ? this.left(chain, 'amount', now) >= request.args.amount : this.left(chain, 'bytes', now) > 0);
    return (
      this.whyEnded(chain, request.tool, now) ||
      (chain.some(({ tools }) => !tools.includes(request.tool)) && 'tool_not_allowed') ||
      (pays && chain.some(({ payVersion }) => payVersion !== this.payVersion) && 'policy_stale') ||
      (!chain.every(inScope) && 'scope_mismatch') ||
      (pays && this.whyHeld(request, now)) ||
      (!fits && 'limit_exceeded')
    );
  }

  /** The gates from identity to limit. */
  judge(request, now) {
    if (this.frozen) return { reason: 'ledger_frozen' };
    if (this.isDenied(request.subject, request.tool, now)) return { reason: 'card_not_allowed' };
    const held = this.cards.filter((card) => card.subject === request.subject && card.decision !== 'deny');
    const naming = held.filter((card) => card.tools.includes(request.tool));
    const tried = (naming.length > 0 ? naming : held).map((card) => ({
      card,
      reason: this.whyNot(card, request, now),
      person: this.chain(card).some((one) => request.args?.amount > one.requires_human_above?.amount),
      ends: Math.min(...this.chain(card).map(({ ends }) => ends)),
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
    const stillGood = now < prior.runBy && !this.frozen && !this.whyEnded(this.chain(prior.card), request.tool, now);
    return prior.state === 'started' && sameAsker && stillGood ? 'allowed' : 'duplicate_call';
  }

  decide(request, now) {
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

    const { card, person, ends, reason: refusal } = this.judge(request, now);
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
