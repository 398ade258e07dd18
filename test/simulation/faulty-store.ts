/** One node's way to the shared world.store. Requests and replies are slow, lost, late or repeated. */
export function faultyStore(world, node) {
  const { scheduler, random, faults } = world;
  const travel = async () => {
    if (node.dead) throw new Error('crashed');
    await scheduler.sleep(random.chance(faults.odds) ? random.below(200) : random.below(3));
  };
  const unreliable =
    (send) =>
    async (...args) => {
      await travel();
      const fault = random.chance(faults.odds) && random.pick(['lost', 'reply lost', 'late', 'repeated']);
      if (fault) faults.seen.add(fault);
      if (fault === 'late' || fault === 'repeated') scheduler.sleep(random.below(300)).then(() => send(...args));
      if (fault === 'lost' || fault === 'late') throw new Error(fault);
      const reply = await send(...args);
      if (reply === 'conflict' || reply.includes(false)) faults.seen.add('conflict');
      await travel();
      if (fault === 'reply lost') throw new Error(fault);
      return reply;
    };
  const firstOf = (tenant) => world.firsts.get(tenant) ?? 1;
  return {
    append: unreliable((...args) => world.store.append(...args)),
    appendAll: unreliable((appends) => {
      if (appends.length > 1) faults.seen.add('shared commit');
      return world.store.appendAll(appends);
    }),
    read: unreliable((tenant, from, limit) => world.store.read(tenant, Math.max(from, firstOf(tenant)), limit)),
    // The shared store keeps what is trimmed, for the oracle alone.
    trim: unreliable(async (tenant, seq) => {
      world.firsts.set(tenant, Math.max(seq, firstOf(tenant)));
      faults.seen.add('trimmed');
      return [];
    }),
    heads: () => world.store.heads(),
    withLease: (_, work) => work(),
    vault: world.store.vault,
    close: async () => {},
  };
}
