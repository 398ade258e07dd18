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
import { ADD_FACTS, addsNothingExcepted } from './git.ts';
import type { Reply } from './messages.ts';
import { qualified } from './names.ts';
import { howToRenew, Refusal, refusalOf } from './refusal.ts';
import type { Server } from './server.ts';
import { sizeOfReply } from './size.ts';
import { movesNothingExcepted } from './survey.ts';
import { Turns } from './turns.ts';

export interface ProxyOptions {
  subject: string;
  task?: string;
  /** Without it the ledger takes the task, or else the subject, so that all of a subject's servers share one. */
  session?: string;
  /** Where relative paths start. Without it they are refused. */
  cwd?: string;
  /** A command that renews the subject's cards, for the message when one runs out. */
  renewal?: string;
  server: Server;
  /** The ledger knows the server's tools as NAME/TOOL. Without it, by their own names. */
  name?: string;
  warn(message: string): void;
}

const SURVEYS = [
  { name: 'move_file', facts: MOVE_FACTS, passes: movesNothingExcepted },
  { name: 'git_add', facts: ADD_FACTS, passes: addsNothingExcepted },
];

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
    const { subject, task, session, cwd } = this.options;
    return { ...call, subject, task, session, cwd: call.cwd ?? cwd };
  }

  async #surveyed(given: Call): Promise<Call> {
    const whole = this.#whole(given);
    const { subject, task, name: server } = this.options;
    const survey = SURVEYS.find(({ name }) => qualified(server, name) === whole.tool);
    if (!survey) return whole;
    const { call, tool } = await this.#permit.executor.prepare(whole);
    if (!isDeepStrictEqual(tool?.facts, survey.facts)) return whole;
    const { except, unwritable = [] } = await this.#permit.exceptions({ subject, task, tool: whole.tool });
    // Each by itself, since a file that `except` spares may still be one that must not be changed.
    const lists = [except, unwritable].filter((list) => list.length > 0);
    const passed = await Promise.all(lists.map((list) => survey.passes(call.args ?? {}, list)));
    return passed.length > 0 && passed.every(Boolean) ? { ...whole, surveyed: true } : whole;
  }

  async catalogTool(tool: string): Promise<Asked['tool']> {
    return (await this.#permit.executor.prepare({ tool })).tool;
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
    const cards = items.find(({ tool }) => tool.normalize() === call.tool.normalize())?.cards ?? [];
    const [before, after] = [asked.call, now.call].map(({ traceparent: _, ...judged }) => judged);
    return !frozen && cards.includes(asked.answer.card ?? '') && isDeepStrictEqual(before, after);
  }

  /** If this fails, the call shows as unknown until its outcome comes. */
  extend({ answer: { call } }: Asked): void {
    this.#permit.extend(call).catch(({ message }: Error) => {
      this.options.warn(`The deadline of call ${call} was not moved: ${message}`);
    });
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
