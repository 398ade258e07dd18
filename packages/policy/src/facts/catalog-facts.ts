import { canonical } from '@permit/audit';
import {
  type Amount,
  type Amounts,
  Decimal,
  type Fact,
  invalid,
  own,
  parse,
  type Tool,
  under,
} from '@permit/contracts';
import { declaredDefault, isAbsent, mapArgument, plus, schemasAt, toAmount } from '@permit/core';
import type { Concealer } from '../secrets.ts';
import { commandFacts } from './commands.ts';
import { linkFacts } from './links.ts';
import { assertFits } from './schema.ts';
import { absolutePath, asText, emailFact, identifier, urlFact } from './targets.ts';

export type Arguments = Record<string, unknown>;

/** Numbers, booleans and the values that the schema lists stay readable. Any other text could be a secret. */
export function isPublicValue(tool: Tool, arg: string, value: unknown): boolean {
  if (typeof value !== 'string') return typeof value === 'number' || typeof value === 'boolean';
  const lists = (schema: Arguments): boolean =>
    schema.const === value || (Array.isArray(schema.enum) && schema.enum.includes(value));
  return schemasAt(tool.input, arg.split('.')).some(lists);
}

function quantity(unit: string, value: unknown): Amount {
  if (unit === 'bytes' && typeof value === 'string') return String(Buffer.byteLength(value));
  return toAmount(parse(Decimal, value));
}

export function currencyCode(value: unknown): string {
  const code = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  if (!/^[A-Za-z0-9]{1,16}$/.test(code)) throw invalid('must be a currency code, such as USD');
  return code.toUpperCase();
}

/** Adds up the quantities by unit. In a list, each may have a currency of its own beside it. */
function quantitiesOf(tool: Tool, items: Fact[]): Amounts {
  const quantities: Amounts = {};
  const parentOf = (arg: string): string => arg.slice(0, arg.lastIndexOf('.') + 1);
  for (const [arg, declared] of Object.entries(tool.facts).sort(([one], [other]) => (one < other ? -1 : 1))) {
    if (!declared.startsWith('quantity:')) continue;
    const base = declared.slice('quantity:'.length);
    const amounts = items.filter((fact) => fact.arg === arg && fact.kind === 'quantity');
    const source = Object.keys(tool.facts).find((name) => tool.facts[name] === `unit:${base}`);
    const codes = source === undefined ? [] : items.filter((fact) => fact.arg === source);
    const isShared =
      codes.length > 0 && codes.every(({ kind, value }) => kind === 'value' && value === codes[0]?.value);
    if (source !== undefined && amounts.length > 0 && !isShared) {
      const hasGaps = items.some((fact) => fact.kind === 'absent' && (fact.arg === arg || fact.arg === source));
      if (hasGaps || codes.length !== amounts.length || !arg.includes('.') || parentOf(arg) !== parentOf(source))
        throw invalid(`must give the currency of each ${arg}`, ...source.split('.'));
    }
    for (const [index, { value }] of amounts.entries()) {
      const code = codes[isShared ? 0 : index];
      const unit = code ? `${base}.${JSON.parse(code.value)}` : base;
      quantities[unit] = plus(own(quantities, unit) ?? '0', value);
    }
  }
  return quantities;
}

function factsOfValue(tool: Tool, arg: string, declared: string, value: unknown, concealer: Concealer): Fact[] {
  const [kind, name = ''] = declared.split(':');
  switch (kind) {
    case 'url':
      return [urlFact(asText(value), concealer)];
    case 'email':
      return [emailFact(asText(value), concealer)];
    case 'links':
      return linkFacts(asText(value), concealer);
    case 'command':
      return commandFacts(asText(value), concealer);
    case 'id':
    case 'object':
      return [{ kind, value: identifier(name, value) }];
    case 'quantity':
      return [{ kind, value: quantity(name, value) }];
    case 'unit':
      return [{ kind: 'value', value: canonical(currencyCode(value)) }];
    default: {
      const json = canonical(value);
      const shown = isPublicValue(tool, arg, value) ? json : concealer.secrets.digest('value', json);
      return [{ kind: 'value', value: shown }];
    }
  }
}

interface CatalogFacts {
  items: Fact[];
  quantities: Amounts;
  /** The arguments as they were judged: each path is absolute. */
  args: Arguments;
}

/** Derives the facts that a tool declares from its arguments, or throws what is wrong with them. */
export function catalogFacts(
  tool: Tool,
  given: Arguments,
  cwd: string | undefined,
  concealer: Concealer,
): CatalogFacts {
  assertFits(tool.input, given);
  const items: Fact[] = [];
  let args = given;
  for (const arg of Object.keys(tool.facts).sort()) {
    const declared = tool.facts[arg] as string;
    const path = arg.split('.');
    const found: Fact[] = [];
    let gaps = false;
    const visit = (leaf: unknown): unknown => {
      const value = leaf === undefined ? declaredDefault(tool.input, path) : leaf;
      if (declared === 'path' || declared === 'tree') {
        const absolute = (item: unknown): string => absolutePath(isAbsent(item) ? '' : asText(item), cwd);
        const paths = Array.isArray(value) ? (value.length > 0 ? value : ['']).map(absolute) : [absolute(value)];
        for (const one of paths) found.push({ kind: declared, value: one });
        return Array.isArray(value) ? paths : paths[0];
      }
      for (const item of isAbsent(value) ? [undefined] : [value].flat()) {
        if (isAbsent(item)) gaps = true;
        else for (const fact of factsOfValue(tool, arg, declared, item, concealer)) found.push(fact);
      }
      return leaf;
    };
    const onGap = (enclosing: unknown): void => {
      // A schema may also let a bare value stand where the facts expect an object. It would go unjudged.
      if (!isAbsent(enclosing)) throw invalid('must lie within an object');
      gaps = true;
    };
    args = under(path, () => mapArgument(args, path, visit, onGap)) as Arguments;

    if (gaps && found.length > 0 && declared !== 'links') found.push({ kind: 'absent', value: '' });
    for (const fact of found) items.push({ arg, ...fact });
  }
  return { items, quantities: quantitiesOf(tool, items), args };
}
