import { invalid, Problem } from '@permit/contracts';
import type { ExecutorOptions } from './executor.ts';
import type { HttpConnection, KeySource } from './http-connection.ts';
import { methodsOf, type Permit, permitOver } from './permit.ts';

export interface ConnectOptions extends ExecutorOptions {
  /** A server. By default `PERMIT_URL`, unless `data` or `store` is given. Without one, the ledger runs in this process. */
  url?: string;
  /** For a server, by default `PERMIT_KEY`. A ledger in this process is held to one that is given here. */
  key?: KeySource;
  /** Opens and closes the tasks of `permit.task`, where `key` may not. With no `key`, by default `PERMIT_ISSUER_KEY`. */
  issuerKey?: KeySource;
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

/** Someone who names a tenant must not act on another because the wrong key was at hand. */
function assertTenant({ tenant }: { tenant: string }, options: ConnectOptions): void {
  if (tenant !== (options.tenant ?? tenant))
    throw new Problem('forbidden', `This key is for the tenant ${tenant}, not ${options.tenant}.`);
}

export async function connectionTo(url: string, options: ConnectOptions): Promise<HttpConnection> {
  const key = options.key ?? process.env.PERMIT_KEY;
  if (!key)
    throw new Problem('unauthenticated', 'A server needs a key. Set PERMIT_KEY; one is made with: permit keys create');
  const [{ HttpConnection }, { httpApi }] = await Promise.all([
    import('./http-connection.ts'),
    import('./http-api.ts'),
  ]);
  const connection = new HttpConnection(url, key);
  try {
    if (options.tenant) assertTenant(await httpApi(connection).whoami(), options);
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

export async function connectTo(url: string, options: ConnectOptions): Promise<Permit> {
  const [connection, { httpApi }] = await Promise.all([connectionTo(url, options), import('./http-api.ts')]);
  const key = options.issuerKey ?? (options.key === undefined ? process.env.PERMIT_ISSUER_KEY : undefined);
  const issuing = key ? await connectionTo(url, { ...options, key }) : undefined;
  const close = async (): Promise<void> => {
    connection.close();
    issuing?.close();
  };
  return permitOver(httpApi(connection), options, close, issuing && httpApi(issuing));
}

/** Opens a ledger in this process, or reaches one over HTTP. */
export async function connect(options: ConnectOptions = {}): Promise<Permit> {
  const url = serverOf(options);
  if (url !== undefined) return connectTo(url, options);
  const { key, issuerKey } = options;
  // With PERMIT_URL forgotten, code that means to hold a token would otherwise be this machine's administrator.
  if (typeof key === 'function' || typeof issuerKey === 'function')
    throw invalid(
      'is a function, which needs a server. Give a url, or set PERMIT_URL',
      typeof key === 'function' ? 'key' : 'issuerKey',
    );
  const { keepRetention, Ledger } = await import('@permit/ledger');
  const ledger = await Ledger.open(options);
  try {
    const session = key === undefined ? ledger.local(tenantOf(options)) : ledger.as(ledger.credentialOf(key));
    assertTenant(session.credential, options);
    const issuer = issuerKey === undefined ? session : ledger.as(ledger.credentialOf(issuerKey));
    assertTenant(issuer.credential, options);
    // Where no server ever runs, this is all that erases old text.
    const retention = keepRetention(ledger, session.credential.tenant);
    return permitOver(methodsOf(session), options, () => retention.stop().then(() => ledger.close()), issuer);
  } catch (error) {
    await ledger.close();
    throw error;
  }
}
