import { invalid, Problem } from '@permit/contracts';
import type { ExecutorOptions } from './executor.ts';
import type { HttpConnection, KeySource } from './http-connection.ts';
import { methodsOf, type Permit, permitOver } from './permit.ts';

export interface ConnectOptions extends ExecutorOptions {
  /** A server. By default `PERMIT_URL`, unless `data` or `store` is given. Without one, the ledger runs in this process. */
  url?: string;
  /** For a server. By default `PERMIT_KEY`. */
  key?: KeySource;
  /** The data folder of a ledger in this process. By default `PERMIT_DATA`, or the user's data folder. */
  data?: string;
  /** Its log, if that is not SQLite in the data folder. By default `PERMIT_STORE`. */
  store?: string;
  /** Its tenant. By default `PERMIT_TENANT`, or `default`. On a server, the key decides. */
  tenant?: string;
  /** Hears what an operator should know, such as that a projection is being rebuilt. */
  warn?(message: string): void;
}

/** The server that these options name, if they name one. */
export function serverOf({ url, data, store }: ConnectOptions): string | undefined {
  const local = data !== undefined || store !== undefined;
  if (url !== undefined && local)
    throw invalid('Give a url for a server, or data and store for a local ledger, but not both.');
  return url ?? (local ? undefined : process.env.PERMIT_URL || undefined);
}

export const tenantOf = ({ tenant }: ConnectOptions): string => tenant ?? (process.env.PERMIT_TENANT || 'default');

export async function connectionTo(url: string, options: ConnectOptions): Promise<HttpConnection> {
  const key = options.key ?? process.env.PERMIT_KEY;
  if (!key)
    throw new Problem('unauthenticated', 'A server needs a key. Set PERMIT_KEY; one is made with: permit keys create');
  const [{ HttpConnection }, { httpApi }] = await Promise.all([
    import('./http-connection.ts'),
    import('./http-api.ts'),
  ]);
  const connection = new HttpConnection(url, key);
  // Someone who names a tenant must not act on another because the wrong key was at hand.
  const tenant = options.tenant && (await httpApi(connection).whoami()).tenant;
  if (tenant === options.tenant) return connection;
  connection.close();
  throw new Problem('forbidden', `This key is for the tenant ${tenant}, not ${options.tenant}.`);
}

export async function connectTo(url: string, options: ConnectOptions): Promise<Permit> {
  const [connection, { httpApi }] = await Promise.all([connectionTo(url, options), import('./http-api.ts')]);
  return permitOver(httpApi(connection), options, async () => connection.close());
}

/** Opens a ledger in this process, or reaches one over HTTP. */
export async function connect(options: ConnectOptions = {}): Promise<Permit> {
  const url = serverOf(options);
  if (url !== undefined) return connectTo(url, options);
  const { keepRetention, Ledger } = await import('@permit/ledger');
  const ledger = await Ledger.open(options);
  try {
    const session =
      typeof options.key === 'string' ? ledger.as(ledger.credentialOf(options.key)) : ledger.local(tenantOf(options));
    // Where no server ever runs, this is all that erases old text.
    const retention = keepRetention(ledger, session.credential.tenant);
    await retention.ready;
    return permitOver(methodsOf(session), options, () => retention.stop().then(() => ledger.close()));
  } catch (error) {
    await ledger.close();
    throw error;
  }
}
