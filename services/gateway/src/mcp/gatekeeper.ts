import { isDeepStrictEqual } from 'node:util';
import { type Asked, type Permit, statusOfError } from '@permit/client';
import {
  type Call,
  durationMs,
  effectClass,
  type Offers,
  type Outcome,
  type OutcomeAnswer,
  PERIODS,
} from '@permit/contracts';
import { MOVE_FACTS } from './filesystem.ts';
import type { Reply } from './messages.ts';
import { movesNothingExcepted } from './move.ts';
import { howToRenew, Refusal, refusalOf } from './refusal.ts';
import { sizeOfReply } from './size.ts';
import { Turns } from './turns.ts';

export interface ProxyOptions {
  subject: string;
  task?: string;
  /** Where relative paths start. Without it they are refused. */
  cwd?: string;
  /** A command that renews the subject's cards, for the message when one runs out. */
  renewal?: string;
  /** The guarded server: a program with its arguments, or a URL. */
  command: string[];
  warn(message: string): void;
}

const isAbsolute = (path: unknown): path is string => typeof path === 'string' && path.startsWith('/');

const effectOf = ({ tool, call }: Omit<Asked, 'answer'>): string => effectClass(tool?.effect ?? call.operation ?? '');

export const timeoutOf = ({ tool }: Asked): number =>
  tool?.timeout ? durationMs(tool.timeout) : PERIODS.tool_timeout_ms;

/** The proxy's side of the ledger. It knows nothing of connections, and all of them share it. */
export class Gatekeeper {
  readonly options: ProxyOptions;
  readonly #permit: Permit;
  readonly #turns = new Turns();

  constructor(permit: Permit, options: ProxyOptions) {
    this.#permit = permit;
    this.options = options;
  }

  #whole(call: Call): Call {
    const { subject, task, cwd } = this.options;
    return { ...call, subject, task, cwd };
  }

  async #surveyed(given: Call): Promise<Call> {
    const whole = this.#whole(given);
    if (whole.tool !== 'move_file') return whole;
    const { call, tool } = await this.#permit.executor.prepare(whole);
    const { source, destination } = call.args ?? {};
    if (!isDeepStrictEqual(tool?.facts, MOVE_FACTS) || !isAbsolute(source) || !isAbsolute(destination)) return whole;
    const { subject, task } = this.options;
    const { except } = await this.#permit.exceptions({ subject, task, tool: whole.tool });
    return (await movesNothingExcepted(source, destination, except)) ? { ...whole, surveyed: true } : whole;
  }

  offers(): Promise<Offers> {
    const { subject, task } = this.options;
    return this.#permit.offers({ subject, task });
  }

  /** Runs `work`, which decides the call and runs it, when no other call can change where its paths lead. */
  async inTurn<T>(call: Call, work: () => Promise<T>): Promise<T> {
    const prepared = await this.#permit.executor.prepare(this.#whole(call));
    const kinds = Object.values(prepared.tool?.facts ?? {});
    const hasPaths = kinds.includes('path') || kinds.includes('tree') || String(call.resource).startsWith('/');
    return hasPaths ? this.#turns.run(kinds.includes('tree') && effectOf(prepared) !== 'read', work) : work();
  }

  async ask(call: Call): Promise<Asked | Refusal> {
    const asked = await this.#permit.executor.ask(await this.#surveyed(call));
    if (asked.answer.decision !== 'allow') return refusalOf(asked.answer, this.options.renewal);
    if (Date.now() < Date.parse(asked.answer.run_by ?? '')) return asked;
    await this.report(asked, { status: 'failed' });
    return new Refusal("The permission ended before the tool could start. Ask the user to check this machine's clock.");
  }

  /** Whether a call that paused may go on: its card holds, and its paths and its tool are what was judged. */
  async stillHolds(asked: Asked, call: Call): Promise<boolean> {
    const [{ frozen, items }, now] = await Promise.all([
      this.offers(),
      this.#surveyed(call).then((whole) => this.#permit.executor.prepare(whole)),
    ]);
    const cards = items.find(({ tool }) => tool === call.tool)?.cards ?? [];
    return !frozen && cards.includes(asked.answer.card ?? '') && isDeepStrictEqual(now.call, asked.call);
  }

  /** An outcome that cannot be recorded becomes unknown at its deadline. */
  report({ answer: { call } }: Asked, outcome: Outcome): Promise<OutcomeAnswer | undefined> {
    return this.#permit.report(call, outcome).catch((error: Error) => {
      this.options.warn(`The outcome of call ${call} was not recorded: ${error.message}`);
      return undefined;
    });
  }

  /** Records the server's reply, and says why it must be withheld, if it must. */
  async settle(asked: Asked, reply: Reply): Promise<Refusal | undefined> {
    const effect = effectOf(asked);
    const status = reply.error || reply.result?.isError === true ? statusOfError(undefined, effect) : 'succeeded';
    const usage = effect === 'read' || effect === 'network' ? { bytes: sizeOfReply(reply) } : undefined;
    const outcome = await this.report(asked, { status, usage });
    if (effect !== 'read' || outcome?.deliver) return undefined;
    if (!outcome)
      return new Refusal('The result is withheld, because the ledger could not record its size. Try again later.');
    const message = `The result is withheld, because its ${usage?.bytes} bytes are more than card ${asked.answer.card} allows. Read less, if you can. ${howToRenew(this.options.renewal)}`;
    return new Refusal(`limit_exceeded: ${message}`, { ...outcome, reason: 'limit_exceeded', message });
  }
}
