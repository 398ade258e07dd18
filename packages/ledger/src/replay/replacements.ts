import { canonical } from '@permit/audit';
import {
  type Card,
  CardDocument,
  type EventBody,
  type Facts,
  invalid,
  isRecord,
  kindOf,
  type LedgerEvent,
  ManifestDocument,
  read,
  type Scope,
  type Tool,
  under,
} from '@permit/contracts';
import { cardsOf, chainOf, Draft, evolve, must, showTarget, toolsOf, type View } from '@permit/core';
import { Keyring, newKeyringFile } from '@permit/engine';
import { Concealer, compileCard, compileManifest, type Granting, Secrets, taskOf } from '@permit/policy';
import { digestsIn } from '../views/digests.ts';

export interface ReplacementOptions {
  /** Cards and manifests. A problem in one is raised under its index. */
  documents: unknown[];
  /** The log's own. Without it, an address, a command's words or a text in a card cannot be compared with a call's. */
  keyring?: Keyring;
  /** What the granting machine would do to a document first. */
  prepare?(document: unknown, tools: Tool[]): unknown;
}

type Fields = Record<string, unknown>;

const DIGEST = /hmac:[0-9a-f]{32}/g;

function readReplacement(input: unknown): Fields {
  const kind = kindOf(input);
  if (!isRecord(input) || (kind !== 'card' && kind !== 'manifest')) throw invalid('must be a card or a task manifest');
  if (kind === 'card') read(CardDocument, { subject: 'anyone', ...input });
  else if (read(ManifestDocument, input).id === undefined)
    throw invalid('is required, to say which task this replaces', 'id');
  return input;
}

/** A draft has no id. It stands in for the cards of its subject or, with none, for those that only observed. */
function standsInFor(document: Fields, card: Card): boolean {
  if (document.id !== undefined || card.decision !== (document.decision ?? 'allow')) return false;
  if ((document.task ?? card.task) !== card.task) return false;
  return document.subject === undefined ? card.otherwise === 'observe' : document.subject === card.subject;
}

/** The cards that take the place of recorded ones. */
export class Replacements {
  readonly #options: ReplacementOptions;
  readonly #documents: Fields[];
  readonly #keyring: Keyring;
  readonly #used = new Set<number>();
  /** Digests that were made without the log's key, and so equal none of its own. */
  readonly #blind = new Set<string>();

  constructor(options: ReplacementOptions) {
    this.#options = options;
    this.#keyring = options.keyring ?? new Keyring(newKeyringFile());
    this.#documents = options.documents.map((document, index) => under([index], () => readReplacement(document)));
    const targets = this.#documents.map(({ id, subject, task, decision = 'allow' }) =>
      canonical(id === undefined ? [subject, task, decision] : id),
    );
    const twice = targets.findIndex((target, index) => targets.indexOf(target) !== index);
    if (twice !== -1) throw invalid('replaces the same cards as an earlier document. Give each its own id', twice);
  }

  /** The events that stand in place of this grant, if it is replaced. */
  of(view: View, event: LedgerEvent): EventBody[] | undefined {
    if (event.type !== 'card.granted' && event.type !== 'card.replaced') return undefined;
    const { card, ...stamp } = event;
    const byId = this.#documents.findIndex(({ id }) => id === card.id);
    const index = byId === -1 ? this.#documents.findIndex((document) => standsInFor(document, card)) : byId;
    const given = this.#documents[index];
    if (!given) return undefined;
    if (event.type === 'card.replaced') return [];
    this.#used.add(index);
    const concealer = new Concealer(new Secrets(this.#keyring, stamp.tenant));
    const draft = new Draft(view);
    const now_ms = Date.parse(stamp.at);
    const granting: Granting = { view: draft, now_ms, concealer, id: card.id, document: '', warnings: [] };

    const events = under([index], (): EventBody[] => {
      const document = (this.#options.prepare?.(given, toolsOf(view)) ?? given) as Fields;
      if (kindOf(document) === 'card') {
        const { subject, task, parent, role } = card;
        const place = byId === -1 ? { subject, task, parent, role } : { subject, task };
        return [{ type: 'card.granted', card: compileCard(granting, read(CardDocument, { ...place, ...document })) }];
      }
      const manifest = read(ManifestDocument, document);
      const opened: EventBody = { type: 'task.opened', task: taskOf(granting, manifest) };
      evolve(draft, { ...stamp, ...opened });
      return [opened, { type: 'card.granted', card: compileManifest(granting, manifest, toolsOf(view)) }];
    });
    if (!this.#options.keyring) for (const [digest] of concealer.texts) this.#blind.add(digest);
    // As a grant records it, down to the order of its fields.
    return JSON.parse(canonical(events)) as EventBody[];
  }

  /** The view in which each blind digest turns out to equal this call's own. Nothing if there is no such doubt. */
  hopeful(view: View, facts: Facts): View | undefined {
    if (this.#blind.size === 0 || facts.subject === undefined) return undefined;
    const ofFacts = facts.items.map((fact) => digestsIn(showTarget(fact))).filter(({ length }) => length > 0);
    if (ofFacts.length === 0) return undefined;
    const guesses = (pattern: unknown): unknown[] => {
      if (typeof pattern !== 'string' || !digestsIn(pattern).some((digest) => this.#blind.has(digest)))
        return [pattern];
      return ofFacts.map((digests) => {
        let place = 0;
        return pattern.replace(DIGEST, (digest) => {
          const guess = digests[place++];
          return guess !== undefined && this.#blind.has(digest) ? guess : digest;
        });
      });
    };
    const widen = (scope: Scope): Scope =>
      JSON.parse(JSON.stringify(scope), (_, value) => (Array.isArray(value) ? value.flatMap(guesses) : value));
    const draft = new Draft(view);
    for (const { card } of cardsOf(view, facts.subject, facts.task, 'live').flatMap((row) => chainOf(view, row))) {
      const widened = { ...card, scope: widen(card.scope), binds: card.binds && widen(card.binds) };
      draft.set('cards', card.id, { ...must(view, 'cards', card.id), card: widened });
    }
    return draft;
  }

  /** A card that replaced nothing would look as if it made no difference. */
  assertAllUsed(): void {
    const index = this.#documents.findIndex((_, one) => !this.#used.has(one));
    if (index === -1) return;
    const { id, subject } = this.#documents[index] as Fields;
    if (id !== undefined) throw invalid(`the log has no card ${id} to replace`, index, 'id');
    if (subject !== undefined) throw invalid(`the log has no card of ${subject} to replace`, index, 'subject');
    throw invalid(
      'the log has no observing card to replace. Give this one the id or the subject of the card that it replaces',
      index,
    );
  }
}
