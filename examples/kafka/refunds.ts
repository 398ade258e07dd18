// A service that pays refunds, and asks the ledger through Kafka first. docs/reference/kafka.md says how to run it.
import { readFileSync } from 'node:fs';
import { connectKafka, Refused } from 'permit-ledger';

interface Refund {
  order: string;
  amount: number;
}

const permit = await connectKafka({
  brokers: process.env.PERMIT_KAFKA ?? 'localhost:9092',
  prefix: process.env.PERMIT_KAFKA_PREFIX,
  keyName: 'refunds',
  privateKey: readFileSync(process.env.KEY_FILE ?? 'refunds.key'),
  ledgerKeys: `${process.env.PERMIT_URL ?? 'http://127.0.0.1:7468'}/.well-known/jwks.json`,
  subject: 'refund-agent',
});

// Each use publishes an intent, runs the function only on a signed `allow`, and then publishes a receipt.
const refund = permit.guard('refund', async ({ order, amount }: Refund, { call }): Promise<void> => {
  // A real one would give `call` to the payment provider as the idempotency key.
  console.log(`paid ${amount} for ${order} as ${call}`);
});

try {
  for (const order of ['A-1', 'A-2', 'A-3']) {
    await refund({ order, amount: 40 }).catch((error: unknown) => {
      if (!(error instanceof Refused)) throw error;
      console.log(`refused ${order}: ${error.reason}`);
    });
  }
} finally {
  await permit.close();
}
