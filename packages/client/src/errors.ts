import { type Answer, Problem } from '@permit/contracts';

/** The ledger said no, or that a person must approve first. The tool did not run. */
export class Refused extends Error {
  override readonly name = 'Refused';
  readonly answer: Answer;
  readonly reason: Answer['reason'];
  /** The guardrail that stopped the call, or that asks for a person, if one did. */
  readonly guardrail?: string;

  constructor(answer: Answer) {
    super(`${answer.reason}: ${answer.message}`);
    this.answer = answer;
    this.reason = answer.reason;
    this.guardrail = answer.guardrail;
  }
}

/** A read ran, but its result may not be delivered. */
export class Withheld extends Error {
  override readonly name = 'Withheld';
  readonly call: string;

  constructor(call: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.call = call;
  }
}

/** For a tool to throw when it knows that nothing happened. What the call reserved is then given back. */
export class NoEffect extends Error {
  override readonly name = 'NoEffect';
}

/** For `catch`: a problem with this code gives nothing, and any other error is thrown on. */
export const unless =
  (code: Problem['code']) =>
  (error: unknown): undefined => {
    if (error instanceof Problem && error.code === code) return undefined;
    throw error;
  };
