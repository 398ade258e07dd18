import { isRecord, kindOf, type OwnerVerdict, Time } from '@permit/contracts';
import type { Action } from '../command.ts';
import { offlineLedger } from '../offline.ts';
import { optionOf } from '../options.ts';
import { readPolicy } from '../policy-files.ts';
import { answersFor, readCalls, showAnswers } from './call.ts';

const VERDICTS: OwnerVerdict[] = ['allowed', 'forbidden', 'unverified'];
const ANYONE = 'anyone';

export const check: Action<{ catalog?: string; at?: string; owner: string }> = async ({ args, options, out }) => {
  const [cardFile, callFile] = args;
  const { catalog, at } = options;
  const verdict = VERDICTS.find((known) => known === options.owner);
  if (!verdict) throw new Error(`--owner must be one of ${VERDICTS.join(', ')}.`);
  const askOwners = async (): Promise<OwnerVerdict> => verdict;
  const now_ms = at === undefined ? Date.now() : Date.parse(optionOf('--at', Time, at));
  const documents = await readPolicy(catalog === undefined ? [cardFile] : [catalog, cardFile]);
  const calls = [...(await readCalls(callFile))];

  // A card without a subject fits any request, so each subject that asks gets a copy of its own.
  const subjects = [...new Set(calls.map(({ value }) => value.subject ?? ANYONE))];
  const given = documents.flatMap((document) => {
    const { value } = document;
    if (!isRecord(value) || kindOf(value) !== 'card' || value.subject !== undefined) return [document];
    return subjects.map((subject, index) => ({
      ...document,
      value: { ...value, subject, ...(index > 0 && { id: undefined }) },
    }));
  });
  const { permit, granted } = await offlineLedger(given, { ...options, now: () => now_ms, askOwners });
  try {
    const last = granted.findLast(({ subject }) => subject === ANYONE) ?? granted.at(-1);
    if (!last) throw new Error(`${cardFile}: has no card or manifest in it`);
    for (const { id, warnings } of granted) for (const warning of warnings) out.note(`warning: ${id}: ${warning}`);
    // A manifest without an id opens a task whose name the request cannot know.
    const unnamed = given.some(
      ({ value }) => kindOf(value) === 'manifest' && (value as { id?: string }).id === undefined,
    );
    const filled = calls.map((call) => {
      const { subject = last.subject, task = unnamed ? last.task : undefined } = call.value;
      return { ...call, value: { ...call.value, subject, task } };
    });
    return await showAnswers(out, answersFor(permit, filled), 'The card allows this call. Nothing was recorded.');
  } finally {
    await permit.close();
  }
};
