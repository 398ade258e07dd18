import { isDeepStrictEqual } from 'node:util';
import type { Permit } from '@permit/client';
import {
  type Answer,
  type Call,
  durationMs,
  type GrantAnswer,
  type OwnerVerdict,
  own,
  Problem,
} from '@permit/contracts';
import { mapValues, toAmount } from '@permit/core';
import type { Globals } from '../command.ts';
import { applyAndGrant, offlineLedger } from '../offline.ts';
import type { Coverage } from './coverage.ts';
import type { PlacedStep, Scenario } from './read.ts';
import type { Owners, Step } from './schema.ts';

type CallStep = Extract<Step, { call: unknown }>;
type Offline = Awaited<ReturnType<typeof offlineLedger>>;
type Fields = Record<string, unknown>;

interface Failure {
  line: number;
  message: string;
  expected?: Fields;
  actual?: object;
}

type Mismatch = Omit<Failure, 'line'>;

/** An object that the scenario says nothing of gets no answer from its owner. */
function verdictOn(objects: string[], owners: Owners): OwnerVerdict {
  const verdicts = objects.map((object) => own(owners, object) ?? own(owners, `${object.split(':')[0]}:*`));
  if (verdicts.includes('forbidden')) return 'forbidden';
  return verdicts.every((verdict) => verdict === 'allowed') ? 'allowed' : 'unverified';
}

/** So that 1 equals "1.00", and a field that an answer leaves out when false equals false. */
function comparable(field: string, value: unknown): unknown {
  if (field === 'remaining') return mapValues((value ?? {}) as Record<string, string>, toAmount);
  return field === 'observed' ? value === true : value;
}

function compare(expected: Fields, actual: object): Mismatch | undefined {
  const got = actual as Fields;
  const fields = Object.keys(expected);
  if (fields.every((field) => isDeepStrictEqual(comparable(field, expected[field]), comparable(field, got[field])))) {
    return undefined;
  }
  const show = (from: Fields, names: string[]): string =>
    names.map((name) => `${name} ${JSON.stringify(from[name])?.replaceAll('"', '') ?? 'none'}`).join(', ');
  const told = got.message ? `${show(got, [...new Set(['decision', 'reason', ...fields])])}. ${got.message}` : '';
  return { message: `expected ${show(expected, fields)}, but got ${told || show(got, fields)}`, expected, actual };
}

function theOnly<T>(values: T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

/** One scenario on a ledger of its own. */
class Play {
  readonly #world: { now_ms: number; owners: Owners };
  readonly #permit: Permit;
  readonly #granted: GrantAnswer[];
  readonly #approver: Offline['approver'];
  readonly #coverage: Coverage;
  #last?: string;
  #people = 0;

  constructor(world: { now_ms: number; owners: Owners }, { permit, granted, approver }: Offline, coverage: Coverage) {
    this.#world = world;
    this.#permit = permit;
    this.#granted = granted;
    this.#approver = approver;
    this.#coverage = coverage;
  }

  #callNamed(id: string): string {
    if (id !== 'last') return id;
    if (this.#last === undefined) throw new Problem('invalid_request', 'no call comes before this step');
    return this.#last;
  }

  /** A subject or a task may be left out where the documents allow only one. `null` sends none. */
  #filled({ subject: named, task, ...rest }: CallStep['call']): Call {
    const subject = named === undefined ? theOnly(this.#granted.map((card) => card.subject)) : named;
    const held = this.#granted.filter((card) => card.subject === subject);
    // A task that grants nothing is for the cards that have no task.
    const opened = held.filter(({ tools }) => tools.length === 0);
    const tasks = (opened.length > 0 ? opened : held).map((card) => card.task);
    return { ...rest, subject: subject ?? undefined, task: task === undefined ? theOnly(tasks) : (task ?? undefined) };
  }

  #isReportedIn(later: Step[], ids: (string | undefined)[], isLast: boolean): boolean {
    const nextCall = later.findIndex((step) => 'call' in step);
    const isAbout = (call: string, index: number): boolean =>
      call === 'last' ? isLast && (nextCall === -1 || index < nextCall) : ids.includes(call);
    return later.some((step, index) => 'outcome' in step && isAbout(step.outcome.call, index));
  }

  async #call({ call, expect, repeat }: CallStep, later: Step[]): Promise<Mismatch | undefined> {
    for (let turn = 1; turn <= repeat; turn++) {
      const answer: Answer = await this.#permit.call(this.#filled(call));
      this.#last = answer.call;
      const mismatch = compare(expect, answer);
      if (mismatch && repeat > 1) mismatch.message = `call ${turn} of ${repeat}: ${mismatch.message}`;
      if (mismatch) return mismatch;
      await this.#coverage.count(this.#permit, call.tool, answer);
      if (answer.decision === 'allow' && !this.#isReportedIn(later, [call.id, answer.call], turn === repeat)) {
        await this.#permit.report(answer.call, { status: 'succeeded' });
      }
    }
    return undefined;
  }

  async #approve({ approve, by, groups, remember }: Extract<Step, { approve: unknown }>): Promise<void> {
    const { id, digest, review } = await this.#permit.getCall(this.#callNamed(approve));
    const needs = (by ?? groups) ? [{ missing: 1, groups }] : (review?.needs ?? []);
    const all = needs.flatMap((need) => need.groups ?? []);
    for (let person = 0; person < Math.max(1, ...needs.map(({ missing }) => missing)); person++)
      await this.#approver(by ?? `approver-${++this.#people}`, all).approve(id, { digest, remember });
  }

  async take({ step, documents }: PlacedStep, later: Step[]): Promise<Mismatch | undefined> {
    const permit = this.#permit;
    if ('call' in step) return this.#call(step, later);
    if ('outcome' in step) {
      const { call, ...outcome } = step.outcome;
      return compare(step.expect ?? {}, await permit.report(this.#callNamed(call), outcome));
    }
    if ('approve' in step) await this.#approve(step);
    else if ('reject' in step) await permit.reject(this.#callNamed(step.reject));
    else if ('revoke' in step) {
      const { revoke } = step;
      if (typeof revoke === 'string') await permit.revokeCard(revoke);
      else await ('role' in revoke ? permit.revokeRole(revoke.role) : permit.revokeGuardrail(revoke.guardrail));
    } else if ('close' in step) await permit.closeTask(step.close);
    else if ('pass' in step) this.#world.now_ms += durationMs(step.pass);
    else if ('at' in step) this.#world.now_ms = Date.parse(step.at);
    else if ('owners' in step) this.#world.owners = { ...this.#world.owners, ...step.owners };
    else this.#granted.push(...(await applyAndGrant(permit, documents)));
    return undefined;
  }
}

/** Stops at the first step that fails, since those after it rest on it. Bad input is thrown instead. */
export async function play(
  scenario: Scenario,
  coverage: Coverage,
  { data, tenant }: Globals,
): Promise<Failure | undefined> {
  const { file, at, owners, documents, steps } = scenario;
  const world = { now_ms: at === undefined ? Date.now() : Date.parse(at), owners };
  const offline = await offlineLedger(documents, {
    data,
    tenant,
    now: () => world.now_ms,
    askOwners: async (_, { objects }) => verdictOn([...objects.keys()], world.owners),
    later: steps.flatMap((step) => step.documents),
  });
  const { permit } = offline;
  const current = new Play(world, offline, coverage);
  const later = steps.map(({ step }) => step);
  try {
    for (const placed of steps) {
      later.shift();
      const mismatch = await current.take(placed, later).catch((error: unknown) => {
        if (!(error instanceof Problem)) throw error;
        if (error.code === 'not_found' || error.code === 'conflict') return { message: error.message };
        throw new Error(`${file}:${placed.line}: ${error.message}`);
      });
      if (mismatch) return { line: placed.line, ...mismatch };
    }
    return undefined;
  } finally {
    await coverage.survey(permit).finally(permit.close);
  }
}
