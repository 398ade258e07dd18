import { methodsOf, type Permit, permitOver } from '@permit/client';
import { type GrantAnswer, isRecord, kindOf, TenantName } from '@permit/contracts';
import { Ledger, type LedgerParts, systemRuntime } from '@permit/ledger';
import { type FileDocument, sendDocuments } from './files.ts';

export interface Offline {
  ledger: Ledger;
  permit: Permit;
  granted: GrantAnswer[];
}

/** The real ledger, in memory, with these documents applied and granted. It reaches no file and no network. */
export async function offlineLedger(
  documents: FileDocument[],
  now: () => number,
  askOwners: LedgerParts['askOwners'],
): Promise<Offline> {
  const ledger = Ledger.inMemory({ runtime: { ...systemRuntime, now }, askOwners });
  const named = documents.map(({ value }) => TenantName.safeParse(isRecord(value) ? value.tenant : undefined).data);
  const permit = permitOver(methodsOf(ledger.local(named.find(Boolean))), {}, () => ledger.close());
  const isDefinition = ({ value }: FileDocument): boolean => ['catalog', 'role'].includes(kindOf(value));
  try {
    await sendDocuments(documents.filter(isDefinition), permit.apply);
    return {
      ledger,
      permit,
      granted: await sendDocuments(
        documents.filter((document) => !isDefinition(document)),
        permit.grant,
      ),
    };
  } catch (error) {
    await ledger.close();
    throw error;
  }
}
