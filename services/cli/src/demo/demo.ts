import { connect } from '@permit/client';
import { type Action, EXIT } from '../command.ts';
import { logReaderStory } from './log-reader.ts';
import { openHouse } from './open-house.ts';
import { Stage } from './stage.ts';
import { openSupportDesk, supportDeskStory, TENANT } from './support-desk.ts';

export const demo: Action<{ serve?: boolean }> = async ({ options, out }) => {
  // Nothing of the user's own ledger may reach the demo, or its server.
  for (const name of Object.keys(process.env)) if (name.startsWith('PERMIT_')) delete process.env[name];
  let told = false;
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(told ? EXIT.ok : EXIT.error));
  const stage = new Stage(out, TENANT);
  out.say('This runs a real server on a throwaway ledger, which is removed at the end.');

  const local = await connect({ data: stage.data, tenant: TENANT });
  const { key } = await local.createKey({ name: 'demo', kind: 'admin' });
  await local.close();
  await stage.start();
  const permit = await connect({ url: stage.url, key });
  try {
    await logReaderStory(stage, permit);
    const support = await openSupportDesk(stage, permit);
    try {
      await supportDeskStory(stage, support);
      const { seq } = await permit.checkpoint();
      out.say('', `The ledger recorded this as ${seq} events in a signed, hash-chained log.`);
      told = true;
      if (options.serve) await openHouse(stage, permit, support, out);
      else out.say('To see it in the console, and approve a call yourself, add --serve.');
    } finally {
      await support.close();
    }
  } finally {
    await permit.close();
    await stage.kill();
  }
};
