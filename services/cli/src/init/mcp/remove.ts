import { withPermit } from '../../open.ts';
import { subjectOf } from '../../options.ts';
import { grantedFrom } from '../cards.ts';
import { type Init, stemIn } from './candidates.ts';
import type { ClientConfig } from './config.ts';
import { readGuarded, unguardedEntry } from './entry.ts';
import { filesOf } from './guard.ts';

/** Puts each entry that `init mcp` guards back as it was, and revokes its cards. */
export async function remove(invocation: Init, config: ClientConfig): Promise<void> {
  const { options, out } = invocation;
  const ours = config.servers().flatMap((listed) => {
    const proxied = readGuarded(listed.entry);
    return proxied && (options.subject ?? proxied.subject) === proxied.subject ? [{ ...listed, proxied }] : [];
  });
  if (ours.length === 0) throw new Error(`${config.file} has no server that permit init mcp guards.`);
  await withPermit(invocation, async (permit) => {
    for (const { proxied } of ours) {
      const held = await grantedFrom(permit, subjectOf(proxied), filesOf(stemIn(proxied)).cards);
      for (const { id, state } of held) if (state === 'live') await permit.revokeCard(id);
    }
  });
  // An entry that is named after its files was added by `init`.
  config.save(
    ours.map(({ key, path, entry, proxied }) => ({
      path,
      before: entry,
      entry: key === stemIn(proxied) ? undefined : unguardedEntry(entry, proxied),
    })),
  );
  const removed = ours.map(({ key }) => key);
  out.result({ removed }, `Took the guard off ${removed.join(', ')}, and revoked the cards. Now restart the agent.`);
}
