import type * as C from '@permit/contracts';
import { invalid } from '@permit/contracts';
import { Context } from './context.ts';
import { apply, catalog } from './operations/apply.ts';
import { type CallOptions, decide } from './operations/call.ts';
import { erase } from './operations/erase.ts';
import { receipt, report, resolve } from './operations/evidence.ts';
import { exceptions, withdraw } from './operations/executor.ts';
import { grant } from './operations/grant.ts';
import { checkpoint } from './operations/history.ts';
import { createKey, listKeys, whoami } from './operations/keys.ts';
import { learn } from './operations/learn.ts';
import { offers } from './operations/offers.ts';
import { getCall, listCalls } from './operations/read-calls.ts';
import { getCard, listCards } from './operations/read-cards.ts';
import { listEvents } from './operations/read-events.ts';
import { story } from './operations/read-story.ts';
import { getRetention, setRetention } from './operations/retention.ts';
import { judge } from './operations/review.ts';
import { closeTask, freeze, revokeCard, revokeKey, revokeRole, unfreeze } from './operations/revoke.ts';
import { run } from './operations/run.ts';

/** A caller in the same process may pass anything, and a database would take `7` or `['a']` for a name. */
function named(id: unknown): string {
  if (typeof id !== 'string') throw invalid('must be text', 'id');
  return id;
}

function listed(documents: unknown): unknown[] {
  if (!Array.isArray(documents)) throw invalid('must be a list of documents');
  return documents;
}

/** The API for one credential. Input is `unknown` here: every transport leaves its checking to the operations. */
export class Session extends Context implements C.Api {
  whoami(): Promise<C.Identity> {
    return whoami(this);
  }
  async apply(documents: unknown[]): Promise<C.ApplyAnswer> {
    return apply(this, listed(documents));
  }
  async grant(documents: unknown[]): Promise<C.GrantAnswer[]> {
    return grant(this, listed(documents));
  }
  async revokeCard(id: string): Promise<C.ChangeAnswer> {
    return revokeCard(this, named(id));
  }
  async revokeRole(id: string): Promise<C.ChangeAnswer> {
    return revokeRole(this, named(id));
  }
  async closeTask(id: string): Promise<C.ChangeAnswer> {
    return closeTask(this, named(id));
  }
  freeze(): Promise<C.ChangeAnswer> {
    return freeze(this);
  }
  unfreeze(): Promise<C.ChangeAnswer> {
    return unfreeze(this);
  }
  createKey(key: unknown): Promise<C.NewKey> {
    return createKey(this, key);
  }
  async revokeKey(name: string): Promise<C.ChangeAnswer> {
    return revokeKey(this, named(name));
  }
  keys(): Promise<C.Page<C.KeyView>> {
    return listKeys(this);
  }
  call(call: unknown, options?: Pick<CallOptions, 'sent_at'>): Promise<C.Answer> {
    return decide(this, call, options).then(({ answer }) => answer);
  }
  run(call: unknown, options?: Pick<CallOptions, 'sent_at'>): Promise<C.RunAnswer> {
    return run(this, call, options);
  }
  report(call: unknown, outcome: unknown): Promise<C.OutcomeAnswer> {
    return report(this, call, outcome);
  }
  async withdraw(call: string): Promise<C.ChangeAnswer> {
    return withdraw(this, named(call));
  }
  exceptions(query: unknown): Promise<C.Exceptions> {
    return exceptions(this, query);
  }
  receipt(evidence: unknown): Promise<C.OutcomeAnswer> {
    return receipt(this, evidence);
  }
  async approve(call: string, approval: unknown): Promise<C.CallView> {
    return judge(this, 'approved', named(call), approval);
  }
  async reject(call: string, rejection?: unknown): Promise<C.CallView> {
    return judge(this, 'rejected', named(call), rejection);
  }
  async resolve(call: string, resolution: unknown): Promise<C.CallView> {
    return resolve(this, named(call), resolution);
  }
  catalog(): Promise<C.CatalogView> {
    return catalog(this);
  }
  offers(query: unknown): Promise<C.Offers> {
    return offers(this, query);
  }
  async getCard(id: string): Promise<C.CardView> {
    return getCard(this, named(id));
  }
  cards(filter: unknown = {}): Promise<C.Page<C.CardView>> {
    return listCards(this, filter);
  }
  async getCall(id: string, wait: unknown = {}, signal?: AbortSignal): Promise<C.CallView> {
    return getCall(this, named(id), wait, signal);
  }
  calls(filter: unknown = {}, signal?: AbortSignal): Promise<C.Page<C.CallView>> {
    return listCalls(this, filter, signal);
  }
  async story(call: string): Promise<C.CallStory> {
    return story(this, named(call));
  }
  events(filter: unknown = {}, signal?: AbortSignal): Promise<C.Page<C.LedgerEvent>> {
    return listEvents(this, filter, signal);
  }
  learn(query: unknown): Promise<C.Learned> {
    return learn(this, query);
  }
  erase(request: unknown): Promise<C.Erasure> {
    return erase(this, request);
  }
  retention(): Promise<C.Retention> {
    return getRetention(this);
  }
  setRetention(retention: unknown): Promise<C.Retention & { erased: number }> {
    return setRetention(this, retention);
  }
  checkpoint(): Promise<C.Checkpoint> {
    return checkpoint(this);
  }
}
