import type { ServerOptions } from '@permit/api';
import { Duration, durationMs } from '@permit/contracts';
import type { PublisherOptions, WebhookOptions } from '@permit/reconciler';

const CLAIMS = ['subjectClaim', 'tenantClaim', 'rolesClaim', 'groupsClaim', 'tenant', 'approverRole', 'auditorRole'];
const OIDC = ['issuer', 'audience', 'tokenClients', 'jwksUrl', 'clientId', 'clientSecret', 'scopes', ...CLAIMS];
const ROLES = ['api', 'intake', 'reconciler'] as const;

export type Setting = (name: string) => string | undefined;
type Role = (typeof ROLES)[number];

/** What a server is to run. By default, all that it can. */
export function rolesOf(given: string | undefined, hasKafka: boolean): Set<Role> {
  if (given === undefined) return new Set(ROLES.filter((role) => hasKafka || role !== 'intake'));
  const roles = given.split(',').map((name) => ROLES.find((role) => role === name.trim()));
  if (roles.includes(undefined)) throw new Error(`--roles takes one or more of ${ROLES.join(',')}.`);
  if (roles.includes('intake') && !hasKafka) throw new Error('The intake needs brokers. Give them with --kafka.');
  return new Set(roles as Role[]);
}

/** `--oidc-issuer` may also be given as `PERMIT_OIDC_ISSUER`, and so on. */
export const settingsOf =
  (options: object): Setting =>
  (name) =>
    (options as Record<string, string | true | undefined>)[name]?.toString() ??
    (process.env[`PERMIT_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`] || undefined);

export function durationOf(flag: string, text: string, min: string, max: string): number {
  const time_ms = durationMs(Duration.safeParse(text).data ?? '0s');
  if (time_ms < durationMs(min) || time_ms > durationMs(max))
    throw new Error(`${flag} must be from ${min} to ${max}, such as 5m.`);
  return time_ms;
}

/** Where people reach the server, with no slash at its end. */
export function publicUrlOf(setting: Setting): string | undefined {
  const given = setting('publicUrl');
  if (given === undefined) return undefined;
  const url = URL.parse(given);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname)
    throw new Error('--public-url must be an http or https URL with no query, such as https://permit.example.com.');
  return url.href.replace(/\/+$/, '');
}

/** Whether the issuer's access tokens are accepted, and whether people sign in there. */
export function oidcOf(setting: Setting, publicUrl: () => string): Pick<ServerOptions, 'oidc' | 'signIn'> {
  const given = Object.fromEntries(
    OIDC.map((name) => [name, setting(`oidc${name[0]?.toUpperCase()}${name.slice(1)}`) || undefined]),
  );
  const { issuer, audience, clientId } = given;
  const tokenClients = given.tokenClients?.split(/[\s,]+/).filter(Boolean);
  const ttl = setting('sessionTtl');
  const session_ms = ttl === undefined ? undefined : durationOf('--session-ttl', ttl, '1s', '7d');
  if (!clientId && (given.clientSecret ?? given.scopes ?? ttl)) throw new Error('Sign-in needs --oidc-client-id.');
  if (!Object.values(given).some(Boolean)) return {};
  if (!issuer || !(audience ?? tokenClients ?? clientId)) {
    throw new Error('OIDC needs --oidc-issuer, with --oidc-audience, --oidc-token-clients or --oidc-client-id.');
  }
  return {
    oidc: (audience ?? tokenClients) ? { ...given, issuer, tokenClients } : undefined,
    signIn: clientId ? { ...given, issuer, clientId, session_ms, publicUrl } : undefined,
  };
}

export function webhookOf(setting: Setting, consoleUrl: WebhookOptions['consoleUrl']): WebhookOptions | undefined {
  const [url, format] = [setting('webhookUrl'), setting('webhookFormat')];
  if (url === undefined && format !== undefined) throw new Error('--webhook-format needs --webhook-url.');
  return url === undefined ? undefined : { url, format, secret: setting('webhookSecret'), consoleUrl };
}

export function publisherOf(setting: Setting): PublisherOptions | undefined {
  const [to, every] = [setting('checkpointsTo'), setting('checkpointsEvery')];
  if (to === undefined && every !== undefined) throw new Error('--checkpoints-every needs --checkpoints-to.');
  if (to === undefined) return undefined;
  const every_ms = durationOf('--checkpoints-every', every ?? '10s', '1s', '1d');
  return { to, every_ms, token: setting('checkpointsToken') };
}
