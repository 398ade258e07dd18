import type { Answer } from '@permit/contracts';
import { CODES, failure, type Reply, type RpcRequest, resultFor } from './messages.ts';

const ANSWER_META_KEY = 'permit-ledger/answer';

/** Why a request gets no result, in words for the model. */
export class Refusal {
  readonly text: string;
  readonly answer?: object;

  constructor(text: string, answer?: object) {
    this.text = text;
    this.answer = answer;
  }

  /** A tool's refusal is a result, which its model gets to read. Other requests have no such shape. */
  replyTo(request: RpcRequest): Reply {
    const _meta = this.answer && { [ANSWER_META_KEY]: this.answer };
    if (request.method !== 'tools/call' || request.params?.task) return failure(CODES.refused, this.text, _meta);
    return resultFor(request, { content: [{ type: 'text', text: this.text }], isError: true, _meta });
  }
}

export const howToRenew = (renewal = 'permit grant --new CARD_FILE'): string =>
  `To renew it, ask the user to run: ${renewal}`;

function nextStep({ reason, resets_at, call, blocked_by }: Answer, renewal?: string): string | undefined {
  switch (reason) {
    case 'approval_required':
      return `Ask the user to run: permit approve ${call}`;
    case 'outcome_pending':
      return `If it stays unknown, ask the user to check, and to run: permit resolve ${blocked_by} STATUS`;
    case 'tool_unknown':
      return 'The user can draft its entry with: permit catalog import';
    case 'card_expired':
    case 'limit_exceeded':
      return resets_at ? undefined : howToRenew(renewal);
    default:
      return undefined;
  }
}

export const refusalOf = (answer: Answer, renewal?: string): Refusal =>
  new Refusal([`${answer.reason}:`, answer.message, nextStep(answer, renewal)].filter(Boolean).join(' '), answer);
