// One workload for every contender: cards with three tools, a path glob, two limits and an expiry.
import { randomUUID } from 'node:crypto';

export const TOOLS = ['fs.read', 'fs.list', 'fs.stat'];
export const BYTES = 512;

export const cardOf = (n) => ({
  id: `card-${n}`,
  subject: `agent-${n}`,
  tools: TOOLS,
  operations: ['read'],
  scope: { paths: [`/workspace/${n}/logs/*.json`] },
  limit: { calls: 1e9, bytes: 1e14 },
  expires_at: '2099-01-01T00:00:00Z',
});

export const cardsOf = (count, from = 0) => Array.from({ length: count }, (_, n) => cardOf(from + n));

/** Of 100 calls, 78 are allowed, 11 name another tool and 11 another path. */
export function callOf(cards) {
  const n = Math.floor(Math.random() * cards);
  const luck = Math.floor(Math.random() * 100);
  const tool = luck < 11 ? 'fs.delete' : TOOLS[luck % 3];
  const resource = `/workspace/${n}/${luck >= 11 && luck < 22 ? 'secrets' : 'logs'}/app-${luck}.json`;
  const call = { id: randomUUID(), subject: `agent-${n}`, tool, operation: 'read', resource };
  return { call, allowed: luck >= 22 };
}
