import { canonical } from '@permit/audit';
import {
  asList,
  effectClass,
  type Fact,
  type Facts,
  invalid,
  LIMITS,
  own,
  type ParsedCall,
  Problem,
  type Tool,
  under,
} from '@permit/contracts';
import {
  changesBeneath,
  foldCase,
  inCurrencyOf,
  larger,
  liesIn,
  mapValues,
  oneForm,
  resourceKind,
  toAmount,
} from '@permit/core';
import { Concealer, type Secrets, type VaultText } from '../secrets.ts';
import { fillTemplate } from '../url-template.ts';
import { type Arguments, catalogFacts } from './catalog-facts.ts';
import { withEffects } from './commands.ts';
import { absolutePath, emailFact, identifier, urlFact } from './targets.ts';

export interface Setting {
  secrets: Secrets;
  tool?: Tool;
  definition?: string;
  /** The ledger's own data folder. */
  folder?: string;
  /** The ledger is to run the tool itself. */
  run: boolean;
}

export interface Gathered {
  facts: Facts;
  /** The arguments as they were judged. */
  args?: Arguments;
  /** How the arguments are wrong. It goes into the answer, never into the log. */
  detail?: string;
  texts: VaultText[];
  /** What this action would be known by, had another subject sent it. */
  actionAs(subject: string | undefined): string;
}

function resourceFact(resource: string, call: ParsedCall, concealer: Concealer): Fact {
  const effect = effectClass(call.operation ?? '');
  if (resource === '') throw invalid('must not be empty');
  const kind = resourceKind(resource, effect);
  if (kind === 'url') return urlFact(resource, concealer);
  if (kind === 'email') return emailFact(resource, concealer);
  if (kind === 'id') {
    const colon = resource.indexOf(':');
    return { kind, value: identifier(resource.slice(0, colon), resource.slice(colon + 1)) };
  }
  const isTree = resource.endsWith('/') && changesBeneath(effect);
  return { kind: isTree ? 'tree' : 'path', value: absolutePath(resource, call.cwd) };
}

function reachesFolder({ kind, value }: Fact, folder: string): boolean {
  if (kind !== 'path' && kind !== 'tree') return false;
  const path = `${foldCase(value)}/`.replace('//', '/');
  const own = `${foldCase(folder)}/`;
  return path.startsWith(own) || (kind === 'tree' && own.startsWith(path));
}

function assertBounded(items: Fact[]): void {
  const length = items.reduce(
    (sum, { value, rest = '', arg = '', runs = [] }) =>
      sum + value.length + rest.length + arg.length + runs.join().length,
    0,
  );
  if (items.length > LIMITS.facts || length > LIMITS.facts_bytes) {
    throw invalid(`a call may have ${LIMITS.facts} targets and values, of ${LIMITS.facts_bytes / 1024} KiB in all`);
  }
}

/** Fills in targets and quantities, and gives the arguments as judged. */
function derive(call: ParsedCall, { tool, run }: Setting, facts: Facts, concealer: Concealer): Arguments | undefined {
  if (run && !tool?.run) throw invalid('the catalog gives this tool no destination, so the ledger cannot run it');
  if (!tool) {
    facts.items = under(['resource'], () => asList(call.resource).map((one) => resourceFact(one, call, concealer)));
    return call.args;
  }
  if (call.resource !== undefined)
    throw invalid('is not taken for a catalog tool, whose targets come from args', 'resource');
  const { items, quantities, args } = under(['args'], () => catalogFacts(tool, call.args ?? {}, call.cwd, concealer));
  const { effects } = call;
  facts.items = effects && !run ? under(['effects'], () => withEffects(items, effects, concealer)) : items;
  if (facts.quantities) facts.quantities = inCurrencyOf(quantities, facts.quantities);
  for (const [unit, amount] of Object.entries(quantities)) {
    facts.quantities = { ...facts.quantities, [unit]: larger(amount, own(facts.quantities, unit) ?? '0') };
  }
  if (run && tool.run) under(['args'], () => fillTemplate(tool.run?.url ?? '', args));
  return args;
}

/** Everything that sees the payload happens here. Precondition: `call.tool` has no version in it. */
export function gather(call: ParsedCall, setting: Setting): Gathered {
  const { secrets, tool, definition, folder } = setting;
  const { subject, task, card, session, version, operation } = call;
  const name = tool?.name ?? call.tool;
  const usage = call.usage && inCurrencyOf(undefined, mapValues(call.usage, toAmount));
  const otherDefinition = call.definition !== undefined && call.definition !== (definition ?? 'none');
  const otherUpstream = call.upstream !== undefined && (tool?.upstream ?? call.upstream) !== call.upstream;
  // Every field, in the log's order. A row then has the same bytes whether it was decided here or folded.
  const facts: Facts = {
    action: undefined,
    actions_above: undefined,
    attempt: call.attempt === undefined || setting.run ? undefined : secrets.mac('attempt', call.attempt),
    by_agent: undefined,
    card,
    definition,
    digest: '',
    drifted: otherDefinition || otherUpstream || undefined,
    effect: tool?.effect ?? operation,
    invalid: undefined,
    items: [],
    off_limits: undefined,
    operation: tool && operation,
    owner: undefined,
    project: call.project,
    quantities: usage,
    sent_at: undefined,
    session,
    subject,
    surveyed: (call.surveyed && !setting.run) || undefined,
    task,
    tool: name,
    trace: undefined,
    upstream: tool && tool.upstream === undefined ? call.upstream : undefined,
    version,
    worktrees: undefined,
  };

  const concealer = new Concealer(secrets);
  let content: unknown[];
  const digestOf = (sender: string | undefined, called: string, within?: string, stated = {}): string =>
    secrets.mac('action', canonical([sender, within, called, stated, ...content]));
  const actionAs = (sender?: string): string => digestOf(sender && oneForm(sender), oneForm(name));
  const gathered: Gathered = { facts, texts: concealer.texts, actionAs };
  try {
    gathered.args = derive(call, setting, facts, concealer);
    assertBounded(facts.items);
    const worktrees = call.worktrees?.filter((tree) => facts.items.some((fact) => liesIn(tree, fact)));
    if (worktrees?.length) facts.worktrees = worktrees.sort().reverse();
    if (folder && facts.items.some((fact) => reachesFolder(fact, folder))) facts.off_limits = true;
    // A catalog call's effect and targets follow from its arguments and its definition.
    const described = tool ? [] : [version, operation, facts.items.map(({ kind, value, rest }) => [kind, value, rest])];
    content = [gathered.args ?? {}, ...described];
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    Object.assign(facts, { invalid: true, items: [] });
    Object.assign(gathered, { detail: error.message, texts: [] });
    content = [call.args ?? {}, { operation, resource: call.resource, cwd: call.cwd }];
  }
  facts.digest = digestOf(subject, name, task, usage) + (definition ?? '');
  const isInOneForm = oneForm(name) === name && (subject === undefined || oneForm(subject) === subject);
  if (task !== undefined || usage || !isInOneForm) facts.action = actionAs(subject);
  return gathered;
}
