// Calls as CSV that is safe to open in a spreadsheet.

import type { CallView } from '@permit/contracts';
import { showQuantities } from './describe.ts';
import type { Output } from './output.ts';

/**
 * Where a spreadsheet would start a formula: at the start of a cell, also behind spaces or in full-width form, and
 * after a semicolon, at which some locales split a line whatever its quotes.
 */
const FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

function cell(value: string | number | undefined): string {
  const text = String(value ?? '').replace(FORMULA, "$1'");
  return /[",;]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One record, in which every cell stays text. Precondition: `Output` prints it, and so escapes line breaks and tabs. */
export const csvLine = (cells: (string | number | undefined)[]): string => cells.map(cell).join(',');

/** The evidence that gave the call its present state. */
const settling = ({ evidence, state }: CallView): CallView['evidence'][number] | undefined =>
  evidence.find(({ status, flag }) => status === state && flag !== 'never_allowed');

const COLUMNS: Record<string, (call: CallView) => string | number | undefined> = {
  time: ({ at }) => at,
  call: ({ id }) => id,
  subject: ({ subject }) => subject,
  sent_by: ({ by }) => by,
  task: ({ task }) => task,
  tool: ({ tool }) => tool,
  effect: ({ effect }) => effect,
  targets: ({ targets }) => targets.join(' | '),
  decision: ({ decision }) => decision,
  reason: ({ reason }) => reason,
  state: ({ state }) => state,
  card: ({ card }) => card,
  observed: ({ observed = false }) => String(observed),
  review: ({ review }) => review?.verdict,
  reviewed_by: ({ review }) => review?.by,
  review_note: ({ review }) => review?.note,
  evidence: (call) => settling(call)?.source,
  receipt: ({ evidence }) => evidence.find(({ receipt, flag }) => receipt && !flag)?.receipt,
  charged: ({ charged }) => showQuantities(charged),
  flagged: ({ flagged }) => String(flagged),
  seq: ({ seq }) => seq,
};

/** The header waits for the ledger's first answer, so that a refused filter leaves no file that looks like a result. */
export async function listAsCsv(out: Output, calls: AsyncIterable<CallView>): Promise<void> {
  const header = [csvLine(Object.keys(COLUMNS))];
  for await (const call of calls) {
    out.say(...header.splice(0), csvLine(Object.values(COLUMNS).map((column) => column(call))));
    await out.drained();
  }
  out.say(...header);
}
