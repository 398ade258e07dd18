// The example support desk in this process, with a real ledger server in front of it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { startDesk } from '../../examples/support-desk/desk.mjs';
import { ROOT, started } from './sandbox.ts';

export const EXAMPLE = join(ROOT, 'examples/support-desk');
export const TENANT = 'example-tenant';
export const SUBJECT = 'support-agent-user-42';

/** The arguments of `send_reply` for ticket 784. */
export const reply = (body = 'We have refunded the second charge.') => ({
  ticket_id: 784,
  to: 'ann@example.com',
  body,
});

/**
 * Applies the example's catalog and role, and grants its manifest. `env` and `flags` are for the ledger's server.
 * `api` is an admin's client, `agent` the subject's, and `person` an approver's; `keys` has their keys.
 */
export async function supportDesk(env = {}, ...flags) {
  const { box, server, key, api } = await started({ PERMIT_TENANT: TENANT, ...env }, ...flags);
  const world = {
    box,
    server,
    api,
    /** The effect of each run request that the desk took, repeats included. */
    requests: [],
    /** While set, the desk commits a send and never answers. */
    hangs: false,
  };
  const desk = await startDesk({
    ledger: server.url,
    database: join(box.home, 'desk.db'),
    beforeAnswer({ effect }) {
      world.requests.push(effect);
      return world.hangs && effect === 'reply.send' && new Promise(() => {});
    },
  });
  onTestFinished(desk.close);

  const document = (name) =>
    parse(readFileSync(join(EXAMPLE, `${name}.yaml`), 'utf8').replaceAll('http://127.0.0.1:7470', desk.url));
  await api.post('/v1/catalog', document('catalog'));
  await api.post('/v1/roles', document('role'));
  const keys = {
    admin: key,
    agent: (await api.post('/v1/keys', { name: 'agent', kind: 'agent', subject: SUBJECT })).key,
    approver: (await api.post('/v1/keys', { name: 'lead', kind: 'approver' })).key,
  };
  const [agent, person] = [server.as(keys.agent), server.as(keys.approver)];

  /** Grants the manifest with these changes, and gives a function that runs a tool in that task. */
  const openTask = async (changes) => {
    const { task } = await api.post('/v1/cards', { ...document('manifest'), ...changes });
    return (tool, args, more) => agent.post('/v1/run', { task, tool, args, ...more });
  };
  return Object.assign(world, {
    desk,
    keys,
    agent,
    person,
    document,
    openTask,
    task: document('manifest').id,
    run: await openTask(),
    approve: ({ call, digest }) => person.post(`/v1/calls/${call}/approve`, { digest }),
  });
}
