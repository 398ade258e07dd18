import { invalid } from '@permit/contracts';
import { assertTenant, type ConnectOptions, connectTo, serverOf, tenantOf } from './connect.ts';
import { methodsOf, type Permit, permitOver } from './permit.ts';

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
