import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startDesk } from './desk.mjs';

const { values } = parseArgs({
  options: {
    ledger: { type: 'string', default: 'http://127.0.0.1:7468' },
    port: { type: 'string', default: '7470' },
    database: { type: 'string', default: ':memory:' },
    'slow-send': { type: 'boolean' },
  },
});

const { url } = await startDesk({
  ledger: values.ledger,
  database: values.database,
  port: Number(values.port),
  async beforeAnswer({ call, effect }) {
    console.log(`${effect} for call ${call}`);
    if (values['slow-send'] && effect === 'reply.send') await sleep(10_000);
  },
});
console.log(`The support desk is serving at ${url}`);
