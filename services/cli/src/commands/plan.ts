import { Damage } from '@permit/audit';
import { Problem } from '@permit/contracts';
import { type Finding, replayPlan } from '@permit/ledger';
import { type Action, EXIT } from '../command.ts';
import { counted } from '../describe.ts';
import { sendDocuments } from '../files.ts';
import { withHistory } from '../history.ts';
import { withPermit } from '../open.ts';
import { table } from '../output.ts';
import { readPolicy } from '../policy-files.ts';
import { lineOf } from './replay.ts';

/** A pull request's page has no room for more. `--json` has them all. */
const SHOWN_CALLS = 50;

const RESULTS = { added: 'add', changed: 'change', reworded: 'reword', removed: 'remove', unchanged: 'keep' };

/** The server names the field of the request, and the files know only of the documents in it. */
const inDocuments = (error: unknown): unknown =>
  error instanceof Problem && error.path[0] === 'documents'
    ? new Problem(error.code, error.reason, error.path.slice(1))
    : error;

export const plan: Action<{ prune?: boolean }> = async (invocation) => {
  const { args, options, out } = invocation;
  const files = await readPolicy(args);
  const planned = await withPermit(
    invocation,
    (permit) =>
      sendDocuments(files, (documents) =>
        permit.plan({ documents, prune: options.prune }).catch((error: unknown) => Promise.reject(inDocuments(error))),
      ),
    'empty',
  );
  const changes = planned.items.filter(({ result }) => result !== 'unchanged');
  for (const item of changes) out.result({ type: 'change', ...item }, []);
  const rows = changes.map(({ result, kind, name, fields = [] }) => [RESULTS[result], kind, name, fields.join(', ')]);
  out.say(...(rows.length > 0 ? [...table(['WOULD', 'KIND', 'NAME', 'FIELDS'], rows), ''] : []));
  for (const { name, warnings = [] } of planned.items)
    for (const warning of warnings) out.note(`warning: ${name}: ${warning}`);

  let told = 0;
  const tell = (finding: Finding): Promise<void> => {
    out.result(finding, told++ < SHOWN_CALLS ? lineOf(finding) : []);
    return out.drained();
  };
  try {
    const summary = await withHistory(invocation, 'Replaying', {}, (history) => replayPlan(history, planned, tell));
    const { calls, differences, indeterminate } = summary;
    if (told > SHOWN_CALLS) out.say(`And ${told - SHOWN_CALLS} more. With --json, all are listed.`);
    const unsure = indeterminate ? `, and ${indeterminate} might have` : '';
    out.result(
      { changes: changes.length, ...summary },
      `${counted(changes.length, 'change')}. Of ${counted(calls, 'recorded call')}, ${differences} would have been decided otherwise${unsure}. Nothing was recorded.`,
    );
    return EXIT.ok;
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    out.note(`permit: The log is damaged, so its calls cannot be replayed: ${error.message}.`);
    return EXIT.denied;
  }
};
