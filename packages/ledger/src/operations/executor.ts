// What an executor may ask besides a decision.

import { type ChangeAnswer, type Exceptions, type ExceptQuery, Problem } from '@permit/contracts';
import { cardsOf, chainOf, decideExtension, findCall, isWaiting, namesTool } from '@permit/core';
import { hasSent, hasStarted, holds, senderOf } from '../access.ts';
import { type Context, notFound } from '../context.ts';

/** What a subject's cards carve out for a tool, so that a search can be kept away from it. */
export const exceptions = (context: Context, { subject, tool, task }: ExceptQuery): Promise<Exceptions> =>
  context.transact(({ view }) => {
    const cards = cardsOf(view, subject, task, 'live').filter(({ card }) => namesTool(card.tools, tool));
    return {
      except: [...new Set(cards.flatMap((row) => chainOf(view, row)).flatMap(({ card }) => card.scope.except ?? []))],
    };
  });

/** Lets a review lapse now, because its sender no longer wants it. Unlike a rejection, it holds back no retry. */
export const withdraw = (context: Context, id: string): Promise<ChangeAnswer> =>
  context.transact((tx, access) => {
    const call = findCall(tx.view, id);
    if (!call) throw notFound('call', id);
    const sender = senderOf(access);
    if (!holds(access) && !hasSent(access, call)) {
      throw new Problem('forbidden', `Only an executor that sent call ${id} may withdraw it.`);
    }
    if (!isWaiting(call)) {
      return { changed: false, message: `Call ${id} is not under review. Nothing changed.` };
    }
    tx.record(sender, { type: 'review.expired', call: call.id });
    return { changed: true, message: `Withdrew call ${id}.` };
  });

export const extend = (context: Context, id: string): Promise<ChangeAnswer> =>
  context.transact((tx, access) => {
    const call = findCall(tx.view, id);
    if (!call) throw notFound('call', id);
    const sender = senderOf(access);
    if (!holds(access) && !hasStarted(access, call))
      throw new Problem('forbidden', `Only the executor that sent call ${id} may extend it.`);
    const events = decideExtension(tx.view, call, tx.now_ms);
    tx.recordAll(sender, events);
    return events.length > 0
      ? { changed: true, message: `Moved the deadline of call ${id}.` }
      : {
          changed: false,
          message: `Call ${id} is not running, or has all the time that it may have. Nothing changed.`,
        };
  });
