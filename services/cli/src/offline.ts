import { methodsOf, type Permit, permitOver, tenantOf } from '@permit/client';
import { type Api, type GrantAnswer, isRecord, kindOf, TenantName } from '@permit/contracts';
import { existingKeyring, type Keyring, Ledger, type LedgerParts, systemRuntime } from '@permit/ledger';
import type { Globals } from './command.ts';
import { type FileDocument, sendDocuments } from './files.ts';

interface World extends Pick<Globals, 'data' | 'tenant'>, Pick<LedgerParts, 'askOwners'> {
  now(): number;
  /** Documents that will be granted later, and may name the tenant. */
  later?: FileDocument[];
}

const isDefinition = ({ value }: FileDocument): boolean => ['catalog', 'role', 'guardrail'].includes(kindOf(value));

const tenantNamedIn = (documents: FileDocument[]): string | undefined =>
  documents.map(({ value }) => TenantName.safeParse(isRecord(value) ? value.tenant : undefined).data).find(Boolean);

/** Catalogs, roles and guardrails go first, wherever they stand. */
export async function applyAndGrant(permit: Permit, documents: FileDocument[]): Promise<GrantAnswer[]> {
  await sendDocuments(documents.filter(isDefinition), permit.apply);
  return sendDocuments(
    documents.filter((document) => !isDefinition(document)),
    permit.grant,
  );
}

/** A learned card may hold keyed digests. Under any other keys they would match nothing, which looks like a refusal. */
function keyringFor(documents: FileDocument[], data?: string): Keyring | undefined {
  const keyed = documents.find(({ value }) => /hmac:[0-9a-f]{32}/.test(JSON.stringify(value)));
  const keyring = keyed && existingKeyring(data);
  if (!keyed || keyring) return keyring;
  throw new Error(
    `${keyed.file}: has hmac: digests, which only their ledger's keyring can compare. Give --data or PERMIT_KEYRING, or write the text in their place.`,
  );
}

/** The real ledger, in memory, with these documents applied and granted. It writes no file and reaches no network. */
export async function offlineLedger(
  documents: FileDocument[],
  world: World,
): Promise<{ permit: Permit; granted: GrantAnswer[]; approver(name: string, groups?: string[]): Api }> {
  const { now, askOwners, later = [] } = world;
  const keyring = keyringFor(documents, world.data);
  const ledger = Ledger.inMemory({ runtime: { ...systemRuntime, now }, askOwners, ...(keyring && { keyring }) });
  const tenant = tenantNamedIn([...documents, ...later]) ?? (keyring && tenantOf(world));
  const session = ledger.local(tenant);
  const permit = permitOver(methodsOf(session), {}, () => ledger.close());
  try {
    const approver = (name: string, groups?: string[]): Api =>
      ledger.as({ tenant: session.credential.tenant, actor: `user:${name}`, kinds: ['approver'], groups });
    return { permit, granted: await applyAndGrant(permit, documents), approver };
  } catch (error) {
    await ledger.close();
    throw error;
  }
}
