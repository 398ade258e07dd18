import { methodsOf, type Permit, permitOver } from '@permit/client';
import { type GrantAnswer, isRecord, kindOf, TenantName } from '@permit/contracts';
import { Ledger, type LedgerParts, systemRuntime } from '@permit/ledger';
import { type FileDocument, sendDocuments } from './files.ts';

export interface Offline {
  ledger: Ledger;
  permit: Permit;
  granted: GrantAnswer[];
}

const isDefinition = ({ value }: FileDocument): boolean => ['catalog', 'role'].includes(kindOf(value));

export const tenantNamedIn = (documents: FileDocument[]): string | undefined =>
  documents.map(({ value }) => TenantName.safeParse(isRecord(value) ? value.tenant : undefined).data).find(Boolean);

/** Catalogs and roles go first, wherever they stand. */
export async function applyAndGrant(permit: Permit, documents: FileDocument[]): Promise<GrantAnswer[]> {
  await sendDocuments(documents.filter(isDefinition), permit.apply);
  return sendDocuments(
    documents.filter((document) => !isDefinition(document)),
    permit.grant,
  );
}

/** The real ledger, in memory, with these documents applied and granted. It reaches no file and no network. */
export async function offlineLedger(
  documents: FileDocument[],
  now: () => number,
  askOwners: LedgerParts['askOwners'],
  tenant = tenantNamedIn(documents),
): Promise<Offline> {
  const ledger = Ledger.inMemory({ runtime: { ...systemRuntime, now }, askOwners });
  const permit = permitOver(methodsOf(ledger.local(tenant)), {}, () => ledger.close());
  try {
    return { ledger, permit, granted: await applyAndGrant(permit, documents) };
  } catch (error) {
    await ledger.close();
    throw error;
  }
}
