import { decideProbe, isDue, must, timeoutMs, toolOf, type View } from '@permit/core';
import { askForReceipt, concealReceipt, type Ledger, type ReceiptQuestion } from '@permit/ledger';

export function questionFor(view: View, tenant: string, call: string, now_ms: number): ReceiptQuestion | undefined {
  if (!isDue(view.get('probes', call) ?? {}, now_ms)) return undefined;
  const { facts } = must(view, 'calls', call);
  const template = toolOf(view, facts)?.receipt?.url as string;
  return { tenant, call, facts, template, timeout_ms: timeoutMs(view, facts) };
}

/** Asks what became of a call, and records the answer. It never sends the call itself. */
export async function probe(ledger: Ledger, question: ReceiptQuestion): Promise<void> {
  const found = await askForReceipt(ledger.parts, question);
  await ledger.tenant(question.tenant).transact((tx) => {
    tx.recordAll('system', decideProbe(tx.view, { ...found, receipt: concealReceipt(tx, found.receipt) }, tx.now_ms));
  });
}
