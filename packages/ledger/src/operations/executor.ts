// What an executor may ask besides a decision.

import { type ChangeAnswer, type Exceptions, type ExceptQuery, Problem } from '@permit/contracts';
import { cardsOf, chainOf, decideExtension, findCall, isInProject, isWaiting, namesTool } from '@permit/core';
import { hasSent, hasStarted, holds, senderOf } from '../access.ts';
import { type Context, notFound } from '../context.ts';

/** What a subject's cards carve out for a tool, so that a search can be kept away from it. */
export const exceptions = (context: Context, { subject, tool, task, project }: ExceptQuery): Promise<Exceptions> =>
  context.transact(({ view }) => {
    const scopes = cardsOf(view, subject, task, 'live')
      .filter((row) => namesTool(row.card.tools, tool) && isInProject(row, { project }))
      .flatMap((row) => chainOf(view, row).map(({ card }) => card.scope));
    const listed = (key: 'except' | 'read_only' | 'review_writes'): string[] => {
      const lists = scopes.map((scope) => scope[key]).filter((list) => list !== undefined);
      // A file is spared only if every card spares it.
      return [...new Set(lists.flat())].filter(
        (one) => !one.startsWith('!') || lists.every((list) => list.includes(one)),
      );
    };
    const unwritable = [...listed('read_only'), ...listed('review_writes')].filter((one) => !one.startsWith('!'));
    return { except: listed('except'), ...(unwritable.length > 0 && { unwritable }) };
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
