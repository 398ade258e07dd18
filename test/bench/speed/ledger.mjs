// The product as shipped: `permit serve` on SQLite, with keys, ids, full sync, projections and the reconciler.
import assert from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '../../../dist/index.js';
import { root } from '../../../infra/workspace.mjs';
import { freePort, scratch, startServer } from './processes.mjs';
import { BYTES, callOf, cardsOf } from './workload.mjs';

/** A data folder with cards, and an executor's key for each tenant. */
export async function prepareLedger({ cards = 1000, tenants = 1 } = {}) {
  const data = mkdtempSync(join(scratch, 'ledger-'));
  const keys = [];
  for (let n = 0; n < tenants; n++) {
    const permit = await connect({ data, tenant: n === 0 ? 'default' : `tenant-${n}` });
    keys.push((await permit.createKey({ name: 'worker', kind: 'executor' })).key);
    for (let from = 0; from < cards; from += 1000) await permit.grant(cardsOf(Math.min(1000, cards - from), from));
    await permit.close();
  }
  return { data, cards, keys };
}

export async function serveLedger({ data, cards, keys }) {
  const port = await freePort();
  const args = [
    ...(process.env.BENCH_NODE_FLAGS?.split(' ') ?? []),
    join(root, 'dist/cli.js'),
    'serve',
    '--data',
    data,
    '--port',
    String(port),
  ];
  const server = await startServer(process.execPath, args, { port, health: '/readyz' });
  const anyKey = () => keys[Math.floor(Math.random() * keys.length)];
  const outcome = { status: 'succeeded', usage: { bytes: BYTES } };

  const decide = async (connection, key = anyKey()) => {
    const { call, allowed } = callOf(cards);
    assert.equal(
      (await connection.post('/v1/calls', JSON.stringify(call), key)).includes('"decision":"allow"'),
      allowed,
    );
    return allowed && call;
  };
  const decideList = async (connection, size) => {
    const list = Array.from({ length: size }, () => callOf(cards));
    const answers = await connection.post('/v1/calls', JSON.stringify(list.map(({ call }) => call)), keys[0]);
    assert.equal(
      answers.match(/"decision":"./g).join(),
      list.map(({ allowed }) => (allowed ? '"decision":"a' : '"decision":"d')).join(),
    );
    return list.filter(({ allowed }) => allowed);
  };
  return {
    ...server,
    decision: (connection) => decide(connection).then(() => 1),
    list: (connection) => decideList(connection, 64).then(() => 64),
    async pair(connection) {
      const key = anyKey();
      const call = await decide(connection, key);
      if (!call) return 1;
      const answer = await connection.post(`/v1/calls/${call.id}/outcome`, JSON.stringify(outcome), key);
      assert.ok(answer.includes('"state":"succeeded","deliver":true'));
      return 1;
    },
    /** Adds 500 calls, with their outcomes, to the history. */
    async fill(connection) {
      const allowed = await decideList(connection, 500);
      const answers = await connection.post(
        '/v1/outcomes',
        JSON.stringify(allowed.map(({ call }) => ({ call: call.id, ...outcome }))),
        keys[0],
      );
      assert.equal(answers.split('"deliver":true').length - 1, allowed.length);
    },
  };
}
