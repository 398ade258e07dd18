import assert from 'node:assert/strict';
import { verify } from '@permit/audit';
import { writeSnapshot } from '@permit/engine';
import { replay } from '@permit/ledger';
import { ArchiveFolder, archive } from '@permit/maintenance';
import { vi } from 'vitest';

const EXPECTED =
  /^(crashed|lost|reply lost|late|it was replaced|its file was replaced)$|archived before|Another archive|cannot record now|is closed/;

/** Nodes write snapshots, archive the tenant and drop its old events while its workload runs. Any of them may crash meanwhile. */
export async function withAging(world, tenant, path, workload) {
  const { random, scheduler } = world;
  // Files are real, and simulated time stands still while one is read or written.
  const { readFile, write } = ArchiveFolder.prototype;
  async function* readAtOnce(...args) {
    const stretches = [];
    const read = async () => {
      for await (const stretch of readFile.apply(this, args)) stretches.push(stretch);
    };
    await scheduler.waitFor(read());
    yield* stretches;
  }
  async function writeAtOnce(first, kind, texts) {
    const all = [];
    for await (const text of texts) all.push(text);
    return scheduler.waitFor(write.call(this, first, kind, all));
  }
  const spies = [
    vi.spyOn(ArchiveFolder.prototype, 'readFile').mockImplementation(readAtOnce),
    vi.spyOn(ArchiveFolder.prototype, 'write').mockImplementation(writeAtOnce),
  ];
  const move = async ({ ledger }) => {
    const before_ms = ledger.runtime.now() - random.pick([0, 50, 60_000]);
    const drop_before_ms = random.chance(0.3) ? before_ms - random.pick([0, 500]) : undefined;
    await archive(ledger, tenant, path, { by: 'system', before_ms, drop_before_ms });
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
  const archived = () => ArchiveFolder.find(path).read(world.keyring.lookup);
  const { verified, seq } = await verify(archived());
  assert.ok(verified && seq >= first, 'an event was trimmed that the archive does not have');
  await replay(archived(), (finding) => assert.notEqual(finding.type, 'difference', JSON.stringify(finding)));
}
