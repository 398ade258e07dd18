import type {
  Answer,
  ApplyAnswer,
  CallView,
  CardView,
  CatalogView,
  ChangeAnswer,
  GrantAnswer,
  Identity,
  KeyView,
  NewKey,
  OutcomeAnswer,
  Page,
  RunAnswer,
} from './answers.ts';
import type { EraseRequest, Erasure, Learned, LearnQuery, Retention } from './compliance.ts';
import type { CardInput, CatalogInput, ManifestInput, RoleInput } from './documents.ts';
import type { Checkpoint, LedgerEvent } from './events.ts';
import type { Exceptions, ExceptQuery, OfferQuery, Offers } from './executor.ts';
import type {
  Approval,
  Call,
  CallFilter,
  CardFilter,
  EventFilter,
  KeyInput,
  Outcome,
  Receipt,
  Rejection,
  Resolution,
  WaitQuery,
} from './requests.ts';
import type { CallStory } from './story.ts';

/**
 * What one credential can ask of one tenant, the same in process and over HTTP. Each method checks its input,
 * and rejects with a `Problem`. A list of documents is taken whole or not at all.
 */
export interface Api {
  whoami(): Promise<Identity>;

  apply(documents: (CatalogInput | RoleInput)[]): Promise<ApplyAnswer>;
  grant(documents: (CardInput | ManifestInput)[]): Promise<GrantAnswer[]>;
  revokeCard(id: string): Promise<ChangeAnswer>;
  revokeRole(id: string): Promise<ChangeAnswer>;
  closeTask(id: string): Promise<ChangeAnswer>;
  freeze(): Promise<ChangeAnswer>;
  unfreeze(): Promise<ChangeAnswer>;

  createKey(key: KeyInput): Promise<NewKey>;
  revokeKey(name: string): Promise<ChangeAnswer>;
  keys(): Promise<Page<KeyView>>;

  call(call: Call): Promise<Answer>;
  run(call: Call): Promise<RunAnswer>;
  report(call: string, outcome: Outcome): Promise<OutcomeAnswer>;
  withdraw(call: string): Promise<ChangeAnswer>;
  exceptions(query: ExceptQuery): Promise<Exceptions>;
  receipt(receipt: Receipt): Promise<OutcomeAnswer>;

  approve(call: string, approval: Approval): Promise<CallView>;
  reject(call: string, rejection?: Rejection): Promise<CallView>;
  resolve(call: string, resolution: Resolution): Promise<CallView>;

  catalog(): Promise<CatalogView>;
  /** The tools that a subject's cards name. */
  offers(query: OfferQuery): Promise<Offers>;
  getCard(id: string): Promise<CardView>;
  cards(filter?: CardFilter): Promise<Page<CardView>>;
  getCall(id: string, wait?: WaitQuery): Promise<CallView>;
  calls(filter?: CallFilter): Promise<Page<CallView>>;
  story(call: string): Promise<CallStory>;
  events(filter?: EventFilter): Promise<Page<LedgerEvent>>;
  checkpoint(): Promise<Checkpoint>;

  learn(query: LearnQuery): Promise<Learned>;
  erase(request: EraseRequest): Promise<Erasure>;
  retention(): Promise<Retention>;
  setRetention(retention: Retention): Promise<Retention & { erased: number }>;
}

/** Every item of a list, page by page. */
export async function* everyItem<Item>(read: (after?: number) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let page = await read();
  yield* page.items;
  while (page.next !== null) {
    page = await read(page.next);
    yield* page.items;
  }
}
