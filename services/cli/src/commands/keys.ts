import { KEY_KINDS } from '@permit/contracts';
import type { Action } from '../command.ts';
import { textOf } from '../files.ts';
import { withPermit } from '../open.ts';
import { table } from '../output.ts';
import { change } from './rights.ts';

interface KeyOptions {
  as?: string;
  subject?: string;
  tools?: string;
  groups?: string;
  ttl?: string;
  publicKey?: string;
}

export const create: Action<KeyOptions> = async (invocation) => {
  const { args, options, out } = invocation;
  const [name] = args;
  const kind = KEY_KINDS.find((known) => known === options.as);
  if (!kind) throw new Error(`--as must be one of ${KEY_KINDS.join(', ')}.`);
  const [tools, groups] = [options.tools, options.groups].map((list) => list?.split(',').map((one) => one.trim()));
  const public_key = options.publicKey === undefined ? undefined : await textOf(options.publicKey);
  const created = await withPermit(invocation, (permit) =>
    permit.createKey({ name, kind, subject: options.subject, tools, groups, ttl: options.ttl, public_key }),
  );
  // The key alone goes to standard output, so that a shell can capture it.
  const until = created.expires_at ? `, until ${created.expires_at}` : '';
  if (!out.json)
    out.note(`Created the ${kind} key ${name} for tenant ${created.tenant}${until}. It is not shown again:`);
  out.result(created, created.key);
};

export const revoke: Action = (invocation) => change(invocation, (permit) => permit.revokeKey(invocation.args[0]));

export const list: Action = async (invocation) => {
  const { items } = await withPermit(invocation, (permit) => permit.keys(), 'empty');
  for (const key of items) invocation.out.result(key, []);
  const rows = items.map((key) => [
    key.name,
    key.kind,
    key.state,
    [key.subject, key.tools, key.groups].flat().filter(Boolean).join(',') || undefined,
    key.created_at,
    key.expires_at ?? 'never',
  ]);
  invocation.out.say(
    ...(rows.length > 0 ? table(['NAME', 'KIND', 'STATE', 'FOR', 'CREATED', 'EXPIRES'], rows) : ['No keys.']),
  );
};
