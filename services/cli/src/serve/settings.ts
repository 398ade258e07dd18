import type { OidcOptions } from '@permit/api';
import { Duration, durationMs } from '@permit/contracts';
import type { CourierOptions, WebhookOptions } from '@permit/reconciler';

const DAY_MS = 24 * 3_600_000;
const CLAIMS = ['subjectClaim', 'tenantClaim', 'rolesClaim'];
const OIDC = ['issuer', 'audience', 'jwksUrl', 'tenant', 'approverRole', 'auditorRole', ...CLAIMS];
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

export function oidcOf(setting: Setting): OidcOptions | undefined {
  const given = Object.fromEntries(
    OIDC.map((name) => [name, setting(`oidc${name[0]?.toUpperCase()}${name.slice(1)}`)]),
  );
  const { issuer, audience } = given;
  if (issuer && audience) return { ...given, issuer, audience };
  if (Object.values(given).some(Boolean)) throw new Error('JWTs need both --oidc-issuer and --oidc-audience.');
  return undefined;
}

export function webhookOf(setting: Setting): WebhookOptions | undefined {
  const url = setting('webhookUrl');
  return url === undefined ? undefined : { url, secret: setting('webhookSecret') ?? '' };
}

export function courierOf(setting: Setting): CourierOptions | undefined {
  const [to, every] = [setting('checkpointsTo'), setting('checkpointsEvery')];
  if (to === undefined && every !== undefined) throw new Error('--checkpoints-every needs --checkpoints-to.');
  if (to === undefined) return undefined;
  const every_ms = durationMs(Duration.safeParse(every ?? '10s').data ?? '0s');
  if (every_ms < 1000 || every_ms > DAY_MS) throw new Error('--checkpoints-every must be from 1s to 1d, such as 5m.');
  return { to, every_ms, token: setting('checkpointsToken') };
}
