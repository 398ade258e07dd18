import { Damage, type KeyLookup, type Stretch, Untrusted } from '@permit/audit';
import { resolveDocument } from '@permit/client';
import type { Verdict } from '@permit/contracts';
import {
  existingKeyring,
  type Finding,
  type Missing,
  type ReplaySummary,
  replay as replayAll,
  replayWith,
} from '@permit/ledger';
import { type Action, EXIT } from '../command.ts';
import { counted, shortTime, words } from '../describe.ts';
import { sendDocuments } from '../files.ts';
import { NO_EVENTS, withHistory } from '../history.ts';
import { readPolicy } from '../policy-files.ts';

const MISSING: Record<Missing, string> = {
  owner: "an owner's verdict that was never asked for",
  approval: 'an approval that was never asked for',
  outcome: 'the outcome of a call that never ran',
  keyring: "a digest that only the ledger's keyring can compare",
};

const brief = ({ decision, reason, guardrail }: Verdict): string =>
  words(decision, decision !== 'allow' && reason, guardrail && `(guardrail ${guardrail})`);

/** The fields in which two records differ, as each has them. */
function changes(recorded: object, replayed: object): string {
  const [before, after] = [recorded, replayed].map((one) => new Map(Object.entries(one)));
  return [...new Set([...Object.keys(recorded), ...Object.keys(replayed)])]
    .map((field) => [field, ...[before, after].map((one) => JSON.stringify(one?.get(field)) ?? 'none')])
    .flatMap(([field, was, is]) => (was === is ? [] : `${field} was ${was}, and is ${is}`))
    .join('; ');
}

function whatOf(finding: Finding): string {
  switch (finding.type) {
    case 'difference': {
      const answers = finding.of === 'decision' ? [finding.recorded, finding.replayed].map(brief) : [];
      const what = answers[0] === answers[1] ? changes(finding.recorded, finding.replayed) : answers.join(' -> ');
      return words(what, finding.rules !== undefined && `(recorded under rules ${finding.rules})`);
    }
    case 'indeterminate': {
      const needs = finding.missing.map((one) => MISSING[one]).join(', or ');
      return `${brief(finding.recorded)} -> ${finding.possible.map(brief).join(' or ')}, depending on ${needs}`;
    }
    case 'delivery':
      return `its result would have been ${finding.withheld ? 'withheld' : 'delivered'}`;
    case 'settled': {
      const { unknown_since, state, source, by, receipt, probes } = finding;
      return words(
        `unknown since ${shortTime(unknown_since)}, then ${state} (${source}, ${by})`,
        receipt && `with receipt ${receipt}`,
        probes > 0 && `after ${counted(probes, 'probe')}`,
      );
    }
    case 'unknown':
      return `still unknown, since ${shortTime(finding.unknown_since)}`;
  }
}

export const lineOf = (finding: Finding): string =>
  `${String(finding.seq).padStart(6)}  ${finding.type.padEnd(13)}  ${finding.call} (${words(finding.subject, finding.tool)}): ${whatOf(finding)}`;

const summaryOf = ({ calls, differences, indeterminate }: ReplaySummary): string =>
  `Replayed ${counted(calls, 'call')}: ${counted(differences, 'difference')}${indeterminate ? `, ${indeterminate} indeterminate` : ''}.`;

export const replay: Action<{ publicKey?: string; with?: string }> = async (invocation) => {
  const { args, options, out } = invocation;
  const file = args.at(0);
  if (file === '-' && options.with === '-')
    throw new Error('Only one of the export and the cards can be standard input.');
  const documents = options.with === undefined ? undefined : await readPolicy([options.with]);
  const tell = (finding: Finding): Promise<void> => {
    out.result(finding, lineOf(finding));
    return out.drained();
  };
  let events = 0;
  async function* trusting(history: AsyncIterable<Stretch>): AsyncGenerator<Stretch> {
    try {
      for await (const stretch of history) {
        events += stretch.events.length;
        yield stretch;
      }
    } catch (error) {
      if (!(error instanceof Untrusted)) throw error;
      out.note(`warning: ${error.message}`);
    }
  }
  const run = (history: AsyncIterable<Stretch>, keys?: KeyLookup): Promise<ReplaySummary> => {
    if (!documents) return replayAll(trusting(history), tell);
    // Another ledger's keyring would make every digest differ, which would pass for a refusal.
    const near = existingKeyring(options.data);
    const keyring = near?.publicKeys.some(({ kid }) => keys?.(kid)) ? near : undefined;
    return sendDocuments(documents, (values) =>
      replayWith(trusting(history), { documents: values, keyring, prepare: resolveDocument }, tell),
    );
  };

  try {
    const summary = await withHistory(invocation, 'Replaying', { file, publicKey: options.publicKey }, run);
    out.result(summary, summaryOf(summary));
    if (events === 0) out.note(`permit: ${NO_EVENTS}`);
    // Other cards are expected to differ. The same cards are not.
    return events > 0 && (documents || summary.differences === 0) ? EXIT.ok : EXIT.denied;
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    out.note(`permit: The log is damaged, so its replay proves nothing: ${error.message}.`);
    return EXIT.denied;
  }
};
