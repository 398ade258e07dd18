import { type Call, Id, PERIODS, parse, type Receipt, type RunAnswer, type WaitQuery } from '@permit/contracts';
import { TYPES } from '@permit/kafka';
import type { Ledger, Session } from '@permit/ledger';
import { type Envelope, malformed } from './envelope.ts';
import type { Request } from './senders.ts';

export interface Reply {
  type: typeof TYPES.decision | typeof TYPES.reply;
  data: Partial<RunAnswer> & { id: string; [field: string]: unknown };
}

/** The session checks it, as it does all input. */
function callOf({ id, data }: Envelope): Call {
  if ((data.id ?? id) !== id) throw malformed("data.id: differs from the event's id, which is the call's");
  return { ...data, id } as Call;
}

function sentAt({ time }: Envelope): string {
  if (time === undefined) throw malformed('time: is required');
  return time;
}

/** What an executor needs in order to resolve paths. Destinations stay out of the topic. */
async function toolsOf(session: Session): Promise<object[]> {
  return (await session.catalog()).tools.map(({ name, effect, facts, definition, input }) => {
    const hasPaths = Object.values(facts).some((kind) => kind === 'path' || kind === 'tree');
    return { name, effect, facts, definition, input: hasPaths ? input : {} };
  });
}

/** Turns each type of message into its operation of the ledger. */
export class Requests {
  readonly #ledger: Ledger;
  readonly #running = new Map<string, Promise<unknown>>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /**
   * `delivery` is random, and the same for each try of one delivery. It stands in for a missing `attempt`, so that a
   * permission whose append was in doubt is recovered here, and by no other copy of the message.
   */
  async intent({ claim, sender: { session }, event }: Request, delivery: string): Promise<Reply> {
    if (event.type === TYPES.question) return this.#question(session, event);
    if (event.type !== TYPES.intent && event.type !== TYPES.run) {
      throw malformed(`type: must be ${TYPES.intent} or ${TYPES.run} on this topic`);
    }
    const [call, options] = [
      callOf(event),
      { sent_at: sentAt(event), traceparent: event.traceparent ?? claim.traceparent },
    ];
    const answer = await (event.type === TYPES.run
      ? this.#inTurn(`${claim.tenant} ${event.id}`, () => session.run(call, options))
      : session.call({ attempt: delivery, ...call }, options));
    return { type: TYPES.decision, data: { ...answer, id: event.id, attempt: call.attempt } };
  }

  /** A second copy of a run waits for the first, whose answer has the result and must come first. */
  #inTurn(call: string, run: () => Promise<RunAnswer>): Promise<RunAnswer> {
    const answer = this.#running.get(call)?.then(run) ?? run();
    const over: Promise<unknown> = answer
      .catch(() => {})
      .then(() => this.#running.get(call) === over && this.#running.delete(call));
    this.#running.set(call, over);
    return answer;
  }

  async #question(session: Session, event: Envelope): Promise<Reply> {
    const { id, data } = event;
    if (Math.abs(this.#ledger.runtime.now() - Date.parse(sentAt(event))) > PERIODS.intent_ms) {
      throw malformed("time: is over five minutes from the ledger's");
    }
    if (data.about === 'catalog') return { type: TYPES.reply, data: { id, tools: await toolsOf(session) } };
    if (data.about !== 'call') throw malformed('data.about: must be catalog or call');
    const { state } = await session.getCall(parse(Id, data.call), { wait: data.wait, state: data.state } as WaitQuery);
    return { type: TYPES.reply, data: { id, state } };
  }

  async receipt({ sender: { session, kind }, event }: Request): Promise<Reply | undefined> {
    if (event.type !== TYPES.receipt) throw malformed(`type: must be ${TYPES.receipt} on this topic`);
    const answer = await session[kind === 'executor' ? 'outcome' : 'receipt'](event.data as Receipt);
    return event.reply ? { type: TYPES.reply, data: { ...answer, id: event.id } } : undefined;
  }
}
