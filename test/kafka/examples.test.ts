import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { noKafka } from '../support/kafka.ts';
import { deployment } from '../support/kafka-deployment.ts';
import { eventually, ROOT } from '../support/sandbox.ts';

const example = (name) => join(ROOT, 'examples/kafka', name);
const python = process.env.PERMIT_TEST_PYTHON || 'python3';
const noPython =
  process.env.CI !== 'true' && spawnSync(python, ['-c', 'import confluent_kafka, cryptography']).status !== 0;

/** Gives a function that runs a service with a new card, and checks what it paid and what the ledger heard of it. */
async function refundDesk() {
  const { box, admin, sender, nodes } = await deployment();
  await box.ok('apply', example('catalog.yaml'));
  const { privateKey } = await sender('refunds');
  const KEY_FILE = box.file(privateKey.export({ type: 'pkcs8', format: 'pem' }), 'refunds.key');
  return async (program, args, more = {}) => {
    const { id: card } = await box.ok('grant', '--new', example('card.yaml'));
    const env = { ...box.env, KEY_FILE, PERMIT_URL: nodes[0].url, ...more };
    const { stdout } = await promisify(execFile)(program, args, { env, cwd: ROOT });
    expect(stdout).toMatch(/^paid 40 for .-1 as .+\npaid 40 for .-2 as .+\nrefused .-3: limit_exceeded\n$/);
    await eventually('receipts', async () => (await admin.calls({ card, state: 'succeeded' })).items.length === 2);
    await admin.revokeCard(card);
  };
}

describe.skipIf(noKafka)('the Kafka examples', { timeout: 180_000 }, () => {
  test('the TypeScript service publishes intents and receipts', async () => {
    const [{ text }] = buildSync({ entryPoints: [example('refunds.ts')], format: 'esm', write: false }).outputFiles;
    await (await refundDesk())(process.execPath, ['--input-type=module', '--eval', text]);
  });

  test.skipIf(noPython)('so does the Python one, with each codec of librdkafka', async () => {
    const run = await refundDesk();
    for (const COMPRESSION of ['none', 'gzip', 'snappy', 'lz4', 'zstd']) {
      await run(python, [example('refunds.py')], { COMPRESSION });
    }
  });
});
