import type { AnswerOf, CheckedArguments, OperationName } from '@permit/contracts';
import type { Context } from './context.ts';
import { apply, catalog } from './operations/apply.ts';
import { decide } from './operations/call.ts';
import { countCalls } from './operations/count-calls.ts';
import { erase } from './operations/erase.ts';
import { receipt, report, resolve } from './operations/evidence.ts';
import { exceptions, extend, withdraw } from './operations/executor.ts';
import { grant } from './operations/grant.ts';
import { listGuardrails } from './operations/guardrails.ts';
import { checkpoint, downloadLog, verifyLog } from './operations/history.ts';
import { createKey, listKeys, whoami } from './operations/keys.ts';
import { learn } from './operations/learn.ts';
import { offers } from './operations/offers.ts';
import { plan } from './operations/plan.ts';
import { getCall, listCalls } from './operations/read-calls.ts';
import { getCard, listCards } from './operations/read-cards.ts';
import { listEvents } from './operations/read-events.ts';
import { readHead } from './operations/read-head.ts';
import { story } from './operations/read-story.ts';
import { forget, listRemembered } from './operations/remembered.ts';
import { getRetention, setRetention } from './operations/retention.ts';
import { judge, withdrawApproval } from './operations/review.ts';
import {
  closeTask,
  freeze,
  revokeCard,
  revokeGuardrail,
  revokeKey,
  revokeRole,
  unfreeze,
} from './operations/revoke.ts';
import { run } from './operations/run.ts';
import { tryCard } from './operations/try-card.ts';

/** What performs each operation. A handler reads and records through `context.transact`, which checks who may. */
export const HANDLERS: {
  [Name in OperationName]: (context: Context, ...args: CheckedArguments<Name>) => Promise<AnswerOf<Name>>;
} = {
  apply,
  catalog,
  grant,
  plan,
  guardrails: listGuardrails,
  revokeGuardrail,
  remembered: listRemembered,
  forget,
  tryCard,
  getCard,
  cards: listCards,
  revokeCard,
  revokeRole,
  closeTask,
  freeze,
  unfreeze,
  learn,

  whoami,
  createKey,
  keys: listKeys,
  revokeKey,

  call: (context, call) => decide(context, call).then(({ answer }) => answer),
  run,
  report,
  outcome: (context, outcome) => report(context, outcome.call, outcome),
  receipt,
  withdraw,
  extend,
  approve: (context, id, approval) => judge(context, 'approved', id, approval),
  reject: (context, id, rejection) => judge(context, 'rejected', id, rejection),
  withdrawApproval,
  resolve,
  offers,
  exceptions,

  getCall,
  calls: listCalls,
  story,
  counts: countCalls,
  events: listEvents,
  head: readHead,
  checkpoint,
  verify: (context) => verifyLog(context, context.options),
  export: downloadLog,

  erase,
  retention: getRetention,
  setRetention,
};
