import { invalid, Problem } from '@permit/contracts';
import type { ExecutorOptions } from './executor.ts';
import type { HttpConnection, KeySource } from './http-connection.ts';
import type { Permit } from './permit.ts';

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
export function assertTenant({ tenant }: { tenant: string }, options: ConnectOptions): void {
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
  // The schemas load only now, so that importing the client costs little.
  const [connection, { httpApi }, { permitOver }] = await Promise.all([
    connectionTo(url, options),
    import('./http-api.ts'),
    import('./permit.ts'),
  ]);
  const key = options.issuerKey ?? (options.key === undefined ? process.env.PERMIT_ISSUER_KEY : undefined);
  const issuing = key ? await connectionTo(url, { ...options, key }) : undefined;
  const close = async (): Promise<void> => {
    connection.close();
    issuing?.close();
  };
  return permitOver(httpApi(connection), options, close, issuing && httpApi(issuing));
}

export type ServerOptions = Omit<ConnectOptions, 'data' | 'store' | 'warn'>;

/** Reaches a ledger over HTTP. */
export async function connect(options: ServerOptions = {}): Promise<Permit> {
  const url = serverOf(options);
  if (url !== undefined) return connectTo(url, options);
  throw invalid(
    'This client needs a server. Give a url, or set PERMIT_URL. For a ledger in your process, use the package permit-ledger.',
  );
}
