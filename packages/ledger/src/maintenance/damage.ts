import { Damage } from '@permit/audit';
import { witnessFile } from '../folder.ts';
import type { Examination } from '../log/examine.ts';
import { Witness } from '../log/witness.ts';
import type { NodeParts } from '../tenant.ts';

/**
 * The damage in a log, held against what this machine has witnessed. Any that is found stops the tenant, and a log that
 * was put right lets it go on. Precondition: the log was read to its end.
 */
export async function damageIn({ folder }: NodeParts, tenant: string, log: Examination): Promise<Damage | undefined> {
  if (folder === undefined) return log.damage;
  const witness = new Witness(witnessFile(folder, tenant));
  try {
    await log.conclude(witness);
    return undefined;
  } catch (error) {
    if (error instanceof Damage) return error;
    throw error;
  } finally {
    witness.close();
  }
}
