import {
  CALL_STATES,
  CallRequest,
  Decimal,
  Duration,
  Id,
  invalid,
  isRecord,
  OUTCOMES,
  OutcomeRequest,
  parse,
  REASONS,
  Time,
  Unit,
} from '@permit/contracts';
import * as z from 'zod';

const MAX_REPEATS = 10_000;
const DECISIONS = ['allow', 'review', 'deny'] as const;

/** A word stands for the fields that `expand` makes of it. */
const orWord = <Schema extends z.ZodType>(
  schema: Schema,
  expand: (word: string) => object,
): z.ZodType<z.output<Schema>> => z.preprocess((value) => (typeof value === 'string' ? expand(value) : value), schema);

const expectation = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<Record<string, unknown>> =>
  z
    .strictObject(shape)
    .partial()
    .refine((fields) => Object.keys(fields).length > 0, 'must not be empty');

const ExpectedAnswer = orWord(
  expectation({
    decision: z.enum(DECISIONS),
    reason: z.enum(REASONS, { error: `must be ${DECISIONS.join(', ')}, or one of the reasons ${REASONS.join(', ')}` }),
    card: Id,
    guardrail: Id,
    state: z.enum(CALL_STATES),
    blocked_by: Id,
    remaining: z.record(Unit, Decimal),
    resets_at: Time,
    observed: z.boolean(),
  }),
  (word) => (DECISIONS.some((decision) => decision === word) ? { decision: word } : { reason: word }),
);

const ExpectedOutcome = orWord(expectation({ state: z.enum(OUTCOMES), deliver: z.boolean() }), (state) => ({ state }));

const Documents = z.array(
  z.union([z.string().min(1), z.record(z.string(), z.unknown())], { error: 'must be a path, or a document' }),
  { error: 'must be a list of paths or documents' },
);

const Owners = z.record(
  z.string().regex(/^[A-Za-z][\w-]*:./, 'must name an object, such as ticket:784 or ticket:*'),
  z.enum(['allowed', 'forbidden', 'unverified']),
);

const STEPS = {
  call: z.strictObject({
    call: CallRequest.extend({ subject: Id.nullish(), task: Id.nullish() }),
    expect: ExpectedAnswer,
    repeat: z.int().min(1).max(MAX_REPEATS).default(1),
  }),
  outcome: z.strictObject({
    outcome: orWord(OutcomeRequest.extend({ call: Id.default('last') }), (status) => ({ status })),
    expect: ExpectedOutcome.optional(),
  }),
  approve: z.strictObject({
    approve: Id,
    /** One person, with their groups. Without it, as many people approve as the review needs. */
    by: Id.optional(),
    groups: z.array(Id).optional(),
    remember: z.boolean().optional(),
  }),
  reject: z.strictObject({ reject: Id }),
  revoke: z.strictObject({ revoke: z.union([Id, z.strictObject({ role: Id }), z.strictObject({ guardrail: Id })]) }),
  close: z.strictObject({ close: Id }),
  pass: z.strictObject({ pass: Duration }),
  at: z.strictObject({ at: Time }),
  owners: z.strictObject({ owners: Owners }),
  documents: z.strictObject({ documents: Documents }),
};
type StepKind = keyof typeof STEPS;

export type Step = z.output<(typeof STEPS)[StepKind]>;
export type Owners = z.output<typeof Owners>;
export type Documents = z.output<typeof Documents>;

/** The first field that names a kind of step decides how the others are read. */
export function parseStep(value: unknown): Step {
  const fields = isRecord(value) ? Object.keys(value) : [];
  const kind = fields.find((field): field is StepKind => Object.hasOwn(STEPS, field));
  if (kind) return parse(STEPS[kind], value);
  const kinds = Object.keys(STEPS).join(', ');
  const stray = fields.find((field) => field !== 'expect');
  throw stray ? invalid(`is not a known step. Use one of ${kinds}`, stray) : invalid(`must be one of ${kinds}`);
}

const setting = { documents: Documents.default([]), at: Time.optional(), owners: Owners.default({}) };

export const ScenarioFile = z.strictObject({
  ...setting,
  scenarios: z
    .array(z.strictObject({ name: z.string().min(1), ...setting, steps: z.array(z.unknown()) }))
    .min(1, 'must not be empty: this file would test nothing'),
});
