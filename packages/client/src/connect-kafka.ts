import { createPrivateKey, type KeyObject, randomUUID } from 'node:crypto';
import { type KeyLookup, lookupIn, type PublicKey } from '@permit/audit';
import { type Api, Id, invalid, Problem, parse, TenantName, under } from '@permit/contracts';
import type { KafkaOptions } from '@permit/kafka';
import { tenantOf } from './connect.ts';
import { type ExecutorOptions, msOf, type Transport } from './executor.ts';
import { type Permit, permitOver } from './permit.ts';
import { retrying } from './retry.ts';

export interface KafkaConnectOptions extends KafkaOptions, Omit<ExecutorOptions, 'deadline'> {
  /** By default `PERMIT_TENANT`, or `default`. */
  tenant?: string;
  /** The name of a key that was created with `--public-key`. */
  keyName: string;
  /** Its Ed25519 private key, as PEM or as an object. */
  privateKey: string | Buffer | KeyObject;
  /** The keys that answers must be signed with: the URL of the ledger's `/.well-known/jwks.json`, or what it holds. */
  ledgerKeys: string | { keys: object[] };
  /** How long to keep asking. Default: `30s`, which outlasts the loss of a node. */
  deadline?: string;
  /** How long `run` waits for its answer. Default: `3m`. */
  runDeadline?: string;
}

/** What can be done over Kafka. Granting, approving and looking are for `connect`. */
export type KafkaPermit = Pick<Permit, 'guard' | 'call' | 'run' | 'report' | 'receipt' | 'close'>;

/** Brokers hold a new group back for some seconds. */
const JOIN_MS = 30_000;

function readPrivateKey(given: KafkaConnectOptions['privateKey']): KeyObject {
  try {
    const key = typeof given === 'string' || Buffer.isBuffer(given) ? createPrivateKey(given) : given;
    if (key.type === 'private' && key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // Said below.
  }
  throw invalid('must be an Ed25519 private key, such as the text of a PEM file', 'privateKey');
}

async function readLedgerKeys(source: KafkaConnectOptions['ledgerKeys']): Promise<KeyLookup> {
  try {
    const fetched = (url: string): Promise<Response> =>
      fetch(url, { redirect: 'error', signal: AbortSignal.timeout(10_000) });
    const { keys } = (typeof source === 'string' ? await (await fetched(source)).json() : source) as { keys: object[] };
    if (keys.length > 0) return lookupIn(keys as PublicKey[]);
    throw new Error('it holds no key');
  } catch (cause) {
    const reason = `must be the ledger's /.well-known/jwks.json, or its URL (${(cause as Error).message})`;
    throw new Problem('invalid_request', reason, ['ledgerKeys'], { cause });
  }
}

/** Asks a ledger through Kafka. It loads the Kafka client only now. */
export async function connectKafka(options: KafkaConnectOptions): Promise<KafkaPermit> {
  const { deadline = '30s', runDeadline = '3m', ledgerKeys } = options;
  const [deadline_ms, run_ms] = [msOf('deadline', deadline), msOf('runDeadline', runDeadline)];
  const signer = {
    id: under(['keyName'], () => parse(Id, options.keyName)),
    privateKey: readPrivateKey(options.privateKey),
  };
  const tenant = parse(TenantName, tenantOf(options));
  let lookup = await readLedgerKeys(ledgerKeys);
  let read_ms = performance.now();
  /** The ledger may have moved to a new key. The answer that showed it is asked for again. */
  const ledgerKey: KeyLookup = (id) => {
    const key = lookup(id);
    if (!key && performance.now() - read_ms > 5000) {
      read_ms = performance.now();
      readLedgerKeys(ledgerKeys).then(
        (fresh) => {
          lookup = fresh;
        },
        () => {},
      );
    }
    return key;
  };
  const [{ KafkaLine }, { TYPES }] = await Promise.all([import('./kafka-line.ts'), import('@permit/kafka')]);
  const line = new KafkaLine({ ...options, tenant, signer, ledgerKey });
  await line.open(Math.max(deadline_ms, JOIN_MS));

  // Just short of the time after which the executor tries again, so that the error is ours and names its cause.
  const try_ms = deadline_ms * 0.45;
  const intend = <Answer>(type: string, { id, ...data }: { id?: string }, within_ms: number): Promise<Answer> =>
    line.ask({ topic: 'intents', event: { type, id: id as string, data }, expects: TYPES.decision, within_ms });
  const request = <Answer>(topic: 'intents' | 'receipts', type: string, data: object): Promise<Answer> => {
    const event = { type, id: randomUUID(), reply: true, data: { ...data } };
    return line.ask({ topic, event, expects: TYPES.reply, within_ms: try_ms });
  };
  const api: Transport & Pick<Api, 'run'> = {
    call: (call) => intend(TYPES.intent, call, try_ms),
    run: (call) => intend(TYPES.run, { ...call, attempt: randomUUID() } as object, run_ms),
    report: (call, outcome) => request('receipts', TYPES.receipt, { ...outcome, call }),
    catalog: () => request('intents', TYPES.question, { about: 'catalog' }),
    getCall: (call, query) => request('intents', TYPES.question, { about: 'call', call, ...query }),
  };
  const { guard, call, run, report, close } = permitOver(api as Api, { ...options, deadline }, () => line.close());
  return {
    guard,
    run,
    report,
    close,
    // An attempt that came from outside may have been used before, and its old answer could be replayed.
    call: (given, waiting) => call({ ...given, attempt: undefined }, waiting),
    receipt: (receipt) => retrying(deadline_ms, () => request('receipts', TYPES.receipt, receipt)),
  };
}
