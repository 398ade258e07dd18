import {
  type Card,
  effectCovers,
  invalid,
  type ManifestDocument,
  type Scope,
  type Task,
  type Tool,
  under,
} from '@permit/contracts';
import { compileCard, expiryOf, type Granting } from './card.ts';
import { LIST_OF, scopeOfBounds } from './scope.ts';

const DEFAULT_LIMIT = { calls: 100 };

function namesResource({ facts }: Tool, binds: Scope): boolean {
  return Object.values(facts).some((declared) => {
    const [kind = '', type] = declared.split(':');
    if (kind === 'id' || kind === 'object') return binds.resources?.some((pattern) => pattern.startsWith(`${type}:`));
    const list = LIST_OF[kind];
    // The links in a text are not what a tool acts on.
    return list && kind !== 'links' && binds[list];
  });
}

export const grantsNothing = ({ request, allow, resource }: ManifestDocument): boolean =>
  request !== undefined && allow === undefined && resource === undefined;

export function taskOf({ id, now_ms, concealer, document }: Granting, manifest: ManifestDocument): Task {
  const { actor, purpose, request } = manifest;
  const task: Task = { id, subject: actor, purpose, expires_at: expiryOf(manifest, now_ms) };
  // The digest covers the task too, so that erasing one task's request leaves the same words in another.
  if (request !== undefined) task.request = concealer.keep('request', `${id}\n${request}`);
  if (!grantsNothing(manifest)) return task;
  const fields = [
    'requires_human_for',
    'requires_human_above',
    'approvers',
    'role',
    'parent',
    'scope',
    'limit',
  ] as const;
  const idle = fields.find((field) => manifest[field] !== undefined);
  if (idle) throw invalid('could never apply: with no allow and no resource, a manifest grants nothing', idle);
  return { ...task, document };
}

/** The one card that a manifest stands for. Precondition: its task is open, under the same id. */
export function compileManifest(granting: Granting, manifest: ManifestDocument, catalog: Tool[]): Card {
  const {
    actor,
    purpose,
    allow,
    resource,
    requires_human_for: reviewed = [],
    role,
    parent,
    ttl,
    expires_at,
  } = manifest;
  if (!resource || !allow) throw invalid('is required', resource ? 'allow' : 'resource');
  const outer = parent === undefined ? undefined : granting.view.get('cards', parent)?.card.task;
  if (outer !== undefined)
    throw invalid(
      `is in task ${outer}, and a manifest opens a task of its own. To delegate within one, grant a card`,
      'parent',
    );
  const binds = under(['resource'], () => scopeOfBounds(resource, granting.concealer));
  const has = (tools: Tool[], effect: string): boolean => tools.some((tool) => effectCovers(effect, tool.effect));
  const operations = [...new Set([...allow, ...reviewed])];
  const tools = catalog.filter(
    (tool) =>
      operations.some((effect) => has([tool], effect)) &&
      namesResource(tool, binds) &&
      (tool.purposes?.includes(purpose) ?? true),
  );
  if (tools.length === 0)
    throw invalid('no catalog tool has one of these effects on this resource, for this purpose', 'allow');
  const unknown = reviewed.findIndex((effect) => !has(catalog, effect));
  if (unknown !== -1) {
    const reason = `${reviewed[unknown]} could never apply: no catalog tool has that effect`;
    throw invalid(reason, 'requires_human_for', unknown);
  }
  for (const effect of operations.filter((one) => !has(tools, one))) {
    granting.warnings.push(`No catalog tool has the effect ${effect} on this resource, for this purpose.`);
  }

  const card = compileCard(granting, {
    subject: actor,
    task: granting.id,
    role,
    parent,
    requires_human_above: manifest.requires_human_above,
    approvers: manifest.approvers,
    ttl,
    expires_at,
    operations,
    decision: 'allow',
    otherwise: 'deny',
    tools: tools.map(({ name }) => name),
    scope: manifest.scope ?? {},
    limit: manifest.limit ?? DEFAULT_LIMIT,
    requires_human_for: reviewed.filter((effect) => has(tools, effect)),
  });
  const scope = { ...card.scope };
  for (const key of ['paths', 'domains', 'emails', 'resources'] as const) {
    if (binds[key]) scope[key] = [...new Set([...binds[key], ...(scope[key] ?? [])])];
  }
  return { ...card, scope, binds };
}
