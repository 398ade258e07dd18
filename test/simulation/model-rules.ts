// The model's restrictions: guardrails, sessions and reviews. Like the rest of it, this shares no code with the product.

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
export const minutes = (text) => Number.parseInt(text, 10) * MINUTE;
export const targetOf = ({ resource, args }) => resource ?? `account:${args.to}`;
export const inScope = (request, patterns = []) =>
  patterns.some((one) => targetOf(request).startsWith(one.replace(/\*+$/, '')));

/** A right has `given`, `ends`, and `latest`: the latest stamp of any event since. */
export const isOver = ({ given, ends, latest }, now) =>
  Math.max(now, latest) >= ends || given - now > Math.max(DAY, ends - given);

const sessionOf = ({ session, task, subject }) =>
  session ? [`session ${session}`, 30 * DAY] : task ? [`task ${task}`, 30 * DAY] : [`subject ${subject}`, DAY];

function matches({ subjects, tools, effects, targets, above }, request, behind) {
  if (subjects && !behind.some((subject) => subjects.includes(subject))) return false;
  if ((tools && !tools.includes(request.tool)) || (effects && request.tool !== 'pay')) return false;
  return (!targets || inScope(request, targets.resources)) && (!above || request.args?.amount > above.amount);
}

export class Guardrails {
  /** `{ document, marks }`, in the order that they were first applied. */
  live = [];
  /** `{ call, name, owner, unit, window }`. */
  counted = [];

  apply(document) {
    const before = this.live.find((one) => one.document.guardrail === document.guardrail);
    if (before) before.document = document;
    else this.live.push({ document, marks: [] });
  }

  lift(name) {
    this.live = this.live.filter(({ document }) => document.guardrail !== name);
  }

  #matching(request, behind, now) {
    const [own] = sessionOf(request);
    const isMine = ({ session, subject, at, life }) =>
      (session === own && now < at + life) || (behind.slice(1).includes(subject) && now < at + DAY);
    return this.live
      .filter(({ document: { when }, marks }) => matches(when, request, behind) && (!when.after || marks.some(isMine)))
      .map(({ document }) => document)
      .filter(({ unless }) => !inScope(request, unless?.resources));
  }

  #countsOf({ guardrail: name, limit = {}, each }, request, behind, now) {
    const owners = { subject: behind, account: [targetOf(request)] }[each] ?? [''];
    return Object.entries(limit).flatMap(([unit, { max, per }]) =>
      owners.map((owner) => ({ name, owner, unit, max, window: per && Math.floor(now / MINUTE) })),
    );
  }

  #isPast(count, request) {
    const size = ({ args }) => (count.unit === 'calls' ? 1 : args.amount);
    const same = this.counted.filter((one) =>
      ['name', 'owner', 'unit', 'window'].every((key) => one[key] === count[key]),
    );
    const held = same.filter(({ call }) => count.unit === 'calls' || call.state !== 'failed');
    return held.reduce((sum, { call }) => sum + size(call.request), size(request)) > count.max;
  }

  /** The guardrails that act on this request. */
  acting(request, behind, now) {
    return this.#matching(request, behind, now).filter(
      (one) => !one.limit || this.#countsOf(one, request, behind, now).some((count) => this.#isPast(count, request)),
    );
  }

  allowed(call, behind, now) {
    const { request } = call;
    for (const document of this.#matching(request, behind, now))
      this.counted.push(...this.#countsOf(document, request, behind, now).map((count) => ({ ...count, call })));
    const [session, life] = sessionOf(request);
    for (const { document, marks } of this.live) {
      if (document.when.after && matches(document.when.after[0], request, behind))
        marks.push({ session, life, subject: request.subject, at: now });
    }
  }
}

/** `rules` are the `approvers` of all that ask. */
export const lifeOf = (rules) => Math.min(...rules.map(({ within }) => (within ? minutes(within) : HOUR)));

export function isApproved(approvals, rules, now) {
  const standing = approvals.filter(({ key }) => !key?.revoked);
  const last = standing.at(-1);
  if (!last || isOver({ ...last, ends: last.given + lifeOf(rules) }, now)) return false;
  return rules.every(
    ({ groups, count = 1 }) => standing.filter((one) => !groups || groups.includes(one.group)).length >= count,
  );
}
