import type { AddressInfo } from 'node:net';
import { buildServer, type OidcOptions, SignIns } from '@permit/api';
import { parse, TenantName, under } from '@permit/contracts';
import { Intake } from '@permit/intake';
import { keepRetention, Ledger, localAccess } from '@permit/ledger';
import { Courier, Reconciler, type WebhookOptions } from '@permit/reconciler';
import type { Action, Globals } from '../command.ts';
import { courierOf } from '../courier-settings.ts';
import { kafkaOf } from '../kafka-settings.ts';
import { rolesOf } from '../roles.ts';
import { signInLines, welcome } from '../welcome.ts';

const SHUTDOWN_MS = 25_000;

type ServeOptions = Globals & { welcome?: boolean };
type Setting = (name: string) => string | undefined;

/** `--oidc-issuer` may also be given as `PERMIT_OIDC_ISSUER`, and so on. */
const settingsOf =
  (options: object): Setting =>
  (name) =>
    (options as Record<string, string | undefined>)[name] ??
    (process.env[`PERMIT_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`] || undefined);

function oidcOf(setting: Setting): OidcOptions | undefined {
  const fields = [
    'issuer',
    'audience',
    'jwksUrl',
    'subjectClaim',
    'tenantClaim',
    'tenant',
    'rolesClaim',
    'approverRole',
    'auditorRole',
  ];
  const given = Object.fromEntries(
    fields.map((field) => [field, setting(`oidc${field[0]?.toUpperCase()}${field.slice(1)}`)]),
  );
  const { issuer, audience } = given;
  if (issuer && audience) return { ...given, issuer, audience };
  if (Object.values(given).some(Boolean)) throw new Error('JWTs need both --oidc-issuer and --oidc-audience.');
  return undefined;
}

function webhookOf(setting: Setting): WebhookOptions | undefined {
  const url = setting('webhookUrl');
  return url === undefined ? undefined : { url, secret: setting('webhookSecret') ?? '' };
}

function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, resolve);
  });
}

export const serve: Action<ServeOptions> = async ({ options, out }) => {
  if (options.url !== undefined) throw new Error('serve runs a ledger of its own, so it takes no --url.');
  const setting = settingsOf(options);
  const [host, port] = [setting('host') ?? '127.0.0.1', setting('port') ?? '7468'];
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535) throw new Error('--port must be a number up to 65535.');
  const rate = setting('rateLimit');
  if (rate !== undefined && !/^[1-9]\d*$/.test(rate))
    throw new Error('--rate-limit must be a whole number above zero.');
  const kafka = kafkaOf(setting);
  const roles = rolesOf(setting('roles'), kafka !== undefined);
  const tenant = under(['--tenant'], () => parse(TenantName, setting('tenant') ?? 'default'));
  const stopped = stopSignal();
  const warn = (message: string): void => out.note(`${new Date().toISOString()} ${message}`);
  const ledger = await Ledger.open({ ...options, threadScript: new URL('thread.js', import.meta.url), warn });
  try {
    const reconciler = new Reconciler(ledger, { webhook: webhookOf(setting) });
    const delivery = courierOf(setting);
    const courier = delivery && new Courier(ledger, delivery);
    const topics = { intents: roles.has('intake'), receipts: roles.has('reconciler') };
    const intake =
      kafka && (topics.intents || topics.receipts) ? new Intake(ledger, { ...kafka, ...topics }) : undefined;
    const readiness = intake && { kafka: () => intake.assertReady() };
    const signIns = new SignIns();
    const app = buildServer({
      ledger,
      signIns,
      pages: new URL('console/', import.meta.url),
      oidc: oidcOf(setting),
      metrics: { token: setting('metricsToken'), consumerLag: intake && (() => intake.lag()) },
      readiness,
      rateLimit: rate === undefined ? undefined : Number(rate),
      api: roles.has('api'),
    });
    await app.listen({ host, port: Number(port) }).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is in use. Choose another with --port.`) : error;
    });
    if (roles.has('reconciler')) reconciler.start();
    intake?.start();
    courier?.start();
    const retention = keepRetention(ledger);
    const url = `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
    // Only on request, since a service's output ends up in logs.
    const sign_in = options.welcome && roles.has('api') ? signIns.link(url, localAccess(tenant)) : undefined;
    out.result(
      { url, data: ledger.parts.folder, sign_in },
      `Permit Ledger is serving ${ledger.parts.folder} at ${url}`,
    );
    if (sign_in) out.say(...signInLines(sign_in), ...welcome(url, options));

    await stopped;
    // Whatever is cut off here is in the log or was never answered, as after a crash.
    setTimeout(() => process.exit(0), SHUTDOWN_MS).unref();
    await Promise.all([app.close(), retention.stop(), reconciler.stop(), intake?.stop()]);
    await courier?.stop();
  } finally {
    await ledger.close();
  }
};
