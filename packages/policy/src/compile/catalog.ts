import { canonical } from '@permit/audit';
import {
  durationMs,
  invalid,
  isRecord,
  PERIODS,
  type Role,
  type RoleDocument,
  type Tool,
  under,
} from '@permit/contracts';
import { type Schema, schemasAt } from '@permit/core';
import { compileInput } from '../facts/schema.ts';
import { mapSubschemas } from '../facts/schema-forms.ts';
import type { Concealer } from '../secrets.ts';
import { assertTemplate, placeholdersOf } from '../url-template.ts';
import { scopeOfBounds } from './scope.ts';

function assertLookup(url: string, placeholder: string): void {
  under(['url'], () => {
    assertTemplate(url, (name) => name === placeholder);
    if (placeholdersOf(url).length === 0) throw invalid(`must have the placeholder {${placeholder}}`);
  });
}

export const assertObjectType = ({ url }: { url: string }): void => assertLookup(url, 'id');

/** `catalog import` marks each tool of its draft. Whatever a mark says, it is for a person to remove. */
export function assertNoGuess(document: unknown): void {
  const tools: unknown[] = isRecord(document) && Array.isArray(document.tools) ? document.tools : [];
  const [first, ...others] = tools.filter(isRecord).filter((tool) => Object.hasOwn(tool, 'guess'));
  if (!first) return;
  const more = others.length > 0 ? ` Marks after this one: ${others.length}.` : '';
  const name = String(first.name).slice(0, 200);
  const reason = `the effect and facts of ${name} are still marked as a guess. Check them, then delete this field.${more}`;
  throw invalid(reason, 'tools', tools.indexOf(first), 'guess');
}

export function assertTool({ input, facts, timeout, run, receipt }: Tool): void {
  under(['input'], () => compileInput(input, false));
  const declares = (name: string): boolean => schemasAt(input, name.split('.')).length > 0;
  for (const [name, kind] of Object.entries(facts)) {
    if (!declares(name)) throw invalid('is not an argument that input declares', 'facts', name);
    const kinds = Object.values(facts);
    if (
      kind.startsWith('unit:') &&
      (!kinds.includes(kind.replace('unit:', 'quantity:')) || kinds.indexOf(kind) !== kinds.lastIndexOf(kind))
    )
      throw invalid(`must be the one currency of a fact ${kind.replace('unit:', 'quantity:')}`, 'facts', name);
    if (kind === 'quantity:calls') throw invalid('calls are counted by the ledger. Choose another unit', 'facts', name);
  }
  const timeout_ms = timeout === undefined ? 1 : durationMs(timeout);
  if (timeout_ms === 0 || timeout_ms > PERIODS.longest_tool_timeout_ms)
    throw invalid('must be above zero, and a day at most', 'timeout');
  if (receipt) under(['receipt'], () => assertLookup(receipt.url, 'call'));
  if (!run) return;
  under(['run', 'url'], () => assertTemplate(run.url, (name) => !name.includes('.') && declares(name)));
  const lost = Object.keys(input.properties ?? {}).find((name) => !placeholdersOf(run.url).includes(name));
  if (run.method === 'GET' && lost !== undefined)
    throw invalid(`must have {${lost}} in it, since a GET has no body`, 'run', 'url');
}

function withoutWording({ description: _, title: _t, examples: _e, $comment: _c, ...schema }: Schema): Schema {
  return mapSubschemas(schema, withoutWording);
}

/** What a tool does, without the text that only describes it. A server's own text is covered by `upstream`. */
export const behaviourOf = ({ description: _, owner: _o, input, ...tool }: Tool): string =>
  canonical({ ...tool, input: withoutWording(input) });

export function compileRole({ role, owner, allowed, denied = [] }: RoleDocument, concealer: Concealer): Role {
  const entries = allowed.map(({ tool, operation, scope }, index) => ({
    tool,
    operation,
    scope: scope === undefined ? undefined : under(['allowed', index, 'scope'], () => scopeOfBounds(scope, concealer)),
  }));
  return { role, owner, allowed: entries, denied };
}
