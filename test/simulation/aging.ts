import assert from 'node:assert/strict';
import { verify } from '@permit/audit';
import { writeSnapshot } from '@permit/engine';
import { ArchiveFolder, archive } from '@permit/maintenance';
import { vi } from 'vitest';

const EXPECTED =
  /^(crashed|lost|reply lost|late|it was replaced|its file was replaced)$|archived before|Another archive|cannot record now|is closed/;

/** Nodes write snapshots and archive the tenant while its workload runs. Any of them may crash meanwhile. */
export async function withAging(world, tenant, path, workload) {
  const { random, scheduler } = world;
  // Files are real, and simulated time stands still while one is read or written.
  const spies = ['write', 'segment', 'end'].map((name) => {
    const genuine = ArchiveFolder.prototype[name];
    return vi.spyOn(ArchiveFolder.prototype, name).mockImplementation(function (...args) {
      return scheduler.waitFor(genuine.apply(this, args));
    });
  });
  const move = async ({ ledger }) => {
    const before_ms = ledger.runtime.now() - random.pick([0, 50, 60_000]);
    await archive(ledger, tenant, path, { by: 'system', before_ms });
  };
  const snapshot = async (node) => {
    const { replica } = node.ledger.tenant(tenant);
    await replica.save();
    if (replica.projection?.copy === undefined) return;
    await writeSnapshot(node.ledger.parts, tenant, replica.projection.file);
    world.crash(random.pick(world.nodes));
  };
  let isOver = false;
  const keepOn = async (work) => {
    while (!isOver) {
      await scheduler.sleep(random.below(300));
      await work(random.pick(world.nodes)).catch((error) => assert.match(error.message, EXPECTED, error));
    }
  };
  const served = workload.finally(() => {
    isOver = true;
  });
  try {
    await scheduler.run(Promise.all([served, keepOn(move), keepOn(move), keepOn(snapshot)]));
  } finally {
    for (const spy of spies) spy.mockRestore();
  }

  const first = world.firsts.get(tenant);
  if (first === undefined) return;
  const { verified, seq } = await verify(ArchiveFolder.find(path).read(world.keyring.lookup));
  assert.ok(verified && seq >= first, 'an event was trimmed that the archive does not have');
}
