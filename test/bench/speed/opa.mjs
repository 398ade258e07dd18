// OPA with decision logs to a file. It keeps no counters and syncs nothing.
import assert from 'node:assert/strict';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, scratch, startServer } from './processes.mjs';
import { callOf, cardsOf } from './workload.mjs';

// Its fair best: cards by subject, the expiry as a number, and a prefix and suffix in place of compiling 1,000 globs.
const POLICY = `package permit

allows(call) if {
	card := data.cards[call.subject]
	card.tools[call.tool]
	card.operations[call.operation]
	time.now_ns() < card.expires_ns
	startswith(call.resource, card.prefix)
	endswith(call.resource, card.suffix)
	not contains(trim_prefix(call.resource, card.prefix), "/")
} else := false

allow := allows(input)

each := [allows(call) | some call in input]
`;

export async function serveOpa(env = {}) {
  const setOf = (names) => Object.fromEntries(names.map((name) => [name, true]));
  const cards = cardsOf(1000).map(({ subject, tools, operations, scope, expires_at }) => {
    const [prefix, suffix] = scope.paths[0].split('*');
    return [
      subject,
      { tools: setOf(tools), operations: setOf(operations), prefix, suffix, expires_ns: Date.parse(expires_at) * 1e6 },
    ];
  });
  const files = [join(scratch, 'permit.rego'), join(scratch, 'cards.json')];
  writeFileSync(files[0], POLICY);
  writeFileSync(files[1], JSON.stringify({ cards: Object.fromEntries(cards) }));
  const port = await freePort();
  const flags = [
    '--skip-version-check',
    '--optimize-store-for-read-speed',
    '--log-level=error',
    '--set=decision_logs.console=true',
  ];
  const stderr = openSync(join(scratch, 'opa.log'), 'w');
  const server = await startServer(
    process.env.OPA ?? 'opa',
    ['run', '--server', `--addr=127.0.0.1:${port}`, ...flags, ...files],
    { port, health: '/health', env, stderr },
  );
  closeSync(stderr);
  return {
    ...server,
    async decision(connection) {
      const { call, allowed } = callOf(1000);
      assert.ok(
        (await connection.post('/v1/data/permit/allow', JSON.stringify({ input: call }))).includes(
          `"result":${allowed}`,
        ),
      );
      return 1;
    },
    async list(connection) {
      const list = Array.from({ length: 64 }, () => callOf(1000));
      const answer = await connection.post(
        '/v1/data/permit/each',
        JSON.stringify({ input: list.map(({ call }) => call) }),
      );
      assert.ok(answer.includes(JSON.stringify(list.map(({ allowed }) => allowed))));
      return 64;
    },
  };
}
