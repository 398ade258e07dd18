import * as z from 'zod';

/** Anything that people name: a subject, a card, a call, a task. It must be usable as one segment of a URL. */
export const Id = z
  .string()
  .regex(
    /^(?!\.\.?$|\s)[^\p{C}\p{Zl}\p{Zp}]{1,200}(?<!\s)$/u,
    'must be 1 to 200 visible characters, with no space at either end',
  );

/** A project is known by its folder. */
export const Project = z
  .string()
  .regex(/^(\/[^/\0]+)+$/, 'must be the absolute path of a folder, with no slash at its end')
  .max(4096);

export const TenantName = z
  .string()
  .regex(/^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$/, 'a tenant is named by up to 64 letters, digits, ".", "_" and "-"');

/** MCP servers give their tools names such as `List All Shares`, so a name may have spaces and punctuation inside it. */
const TOOL_NAME = String.raw`[\p{L}\p{N}_%](?:[^\p{C}\p{Z}@*,]| ){0,199}(?<! )`;

/** Any other name may be a slip, such as two names with no comma between them. */
export const isPlainToolName = (name: string): boolean => /^[\p{L}\p{M}\p{N}_.:/-]+$/u.test(name);

export const ToolName = z
  .string()
  .regex(new RegExp(`^${TOOL_NAME}$`, 'u'), 'must be an exact tool name, with no commas or wildcards');

export const Version = z.union([
  z.string().regex(/^[\w.+-]{1,64}$/, 'must be a version such as "1" or "2.1.0"'),
  z.int({ error: 'must be quoted, as in "1.10"' }).transform(String),
]);

/** `name` or `name@version`. */
export const ToolRef = z
  .string()
  .regex(
    new RegExp(`^${TOOL_NAME}(@[\\w.+-]{1,64})?$`, 'u'),
    'must be an exact tool name or name@version, with no commas or wildcards',
  );

export const EFFECT_CLASSES = [
  'read',
  'draft',
  'write',
  'update',
  'delete',
  'send',
  'publish',
  'network',
  'execute',
] as const;

export const Effect = z
  .string()
  .regex(
    new RegExp(`^([\\w-]{1,64}\\.){0,3}(${EFFECT_CLASSES.join('|')})$`),
    `must be one of ${EFFECT_CLASSES.join(', ')}, alone or after a noun, as in reply.send`,
  );

/** The name of a unit or of a type of object. */
export const Word = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,63}$/, 'must be a letter followed by letters, digits, "_" or "-"');

/** A unit, perhaps in one currency: `bytes`, `amount.USD`. */
export const Unit = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,63}(\.[A-Za-z0-9]{1,16})?$/, 'must be a unit such as calls, amount or amount.USD');

const DECIMAL = 'must be a number of zero or more, such as 1000 or "12.50", with no separators or unit';

/** A number that may be written as a string, to keep every digit. */
export const Decimal = z.union(
  [
    z.number().min(0, DECIMAL).max(Number.MAX_SAFE_INTEGER, 'is too large to be exact: write it as a string'),
    z.string().regex(/^\d{1,30}(\.\d{1,30})?$/, DECIMAL),
  ],
  { error: DECIMAL },
);

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION = 'must be a duration such as 90s, 15m, 2h or 7d';

export const Duration = z.string({ error: DURATION }).regex(/^(\d{1,6}(ms|s|m|h|d)){1,4}$/, DURATION);

/** Precondition: `text` is a `Duration`. */
export const durationMs = (text: string): number =>
  [...text.matchAll(/(\d+)(ms|s|m|h|d)/g)].reduce(
    (sum, [, count, unit]) => sum + Number(count) * (UNIT_MS[unit as string] as number),
    0,
  );

const TIME = 'must be a time with its zone, such as 2027-11-06T18:00:00Z or 2027-11-06T19:00:00+01:00';

/** RFC 3339, and its unambiguous spellings: a space for the T, no seconds, `+0100`, `UTC`. Yields UTC. */
export const Time = z
  .string({ error: TIME })
  .overwrite((text) =>
    text
      .trim()
      .toUpperCase()
      .replace(/^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d)(:[\d.]+)? ?/, (_, day, minute, second = ':00') => {
        return `${day}T${minute}${second}`;
      })
      .replace(/(UTC|GMT)$/, 'Z')
      .replace(/(T.*[+-]\d\d):?(\d\d)?$/, (_, hours, minutes = '00') => `${hours}:${minutes}`),
  )
  .check(z.iso.datetime({ offset: true, error: TIME }))
  .transform((text) => new Date(text).toISOString());

const RECENT_TIMES = 32;
const recentTimes = new Map<number, string>();

/** The calls of one batch all ask for the same few times, and formatting one is slow. */
export function timeOf(ms: number): string {
  if (recentTimes.size === RECENT_TIMES) recentTimes.clear();
  if (!recentTimes.has(ms)) recentTimes.set(ms, new Date(ms).toISOString());
  return recentTimes.get(ms) as string;
}

export const asList = <T>(value: T | T[] | undefined): T[] =>
  value === undefined ? [] : Array.isArray(value) ? value : [value];
