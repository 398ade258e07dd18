import type { AddressInfo } from 'node:net';
import { buildServer, SignInLinks } from '@permit/api';
import { TenantName } from '@permit/contracts';
import { Intake } from '@permit/intake';
import { keepRetention, Ledger, localAccess } from '@permit/ledger';
import { CheckpointPublisher, Reconciler } from '@permit/reconciler';
import type { Action } from '../command.ts';
import { countOf, optionOf, portOf } from '../options.ts';
import { archiveScheduleOf, keepArchiving } from './archives.ts';
import { kafkaOf } from './kafka-settings.ts';
import { oidcOf, publicUrlOf, publisherOf, rolesOf, settingsOf, webhookOf } from './settings.ts';
import { signInLines, welcome } from './welcome.ts';

const SHUTDOWN_MS = 25_000;

function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, resolve);
  });
}

export const serve: Action<{ welcome?: boolean }> = async ({ options, out }) => {
  if (options.url !== undefined) throw new Error('serve runs a ledger of its own, so it takes no --url.');
  const setting = settingsOf(options);
  const [host, port] = [setting('host') ?? '127.0.0.1', portOf(setting('port') ?? '7468')];
  const rateLimit = countOf('--rate-limit', setting('rateLimit'));
  // By default it is where the server listens, which is known only once it does.
  let publicUrl = publicUrlOf(setting);
  const [oidc, delivery] = [oidcOf(setting, () => publicUrl as string), publisherOf(setting)];
  const kafka = kafkaOf(setting);
  const archives = archiveScheduleOf(setting);
  const roles = rolesOf(setting('roles'), kafka !== undefined);
  const tenant = optionOf('--tenant', TenantName, setting('tenant') ?? 'default');
  const stopped = stopSignal();
  const warn = (message: string): void => out.note(`${new Date().toISOString()} ${message}`);
  const ledger = await Ledger.open({ ...options, threadScript: new URL('thread.js', import.meta.url), warn });
  try {
    const reconciler = new Reconciler(ledger, { webhook: webhookOf(setting, () => publicUrl) });
    const publisher = delivery && new CheckpointPublisher(ledger, delivery);
    const topics = { intents: roles.has('intake'), receipts: roles.has('reconciler') };
    const intake =
      kafka && (topics.intents || topics.receipts) ? new Intake(ledger, { ...kafka, ...topics }) : undefined;
    const readiness = intake && { kafka: () => intake.assertReady() };
    const links = new SignInLinks();
    const app = buildServer({
      ledger,
      links,
      pages: new URL('console/', import.meta.url),
      ...oidc,
      metrics: { token: setting('metricsToken'), consumerLag: intake && (() => intake.lag()) },
      readiness,
      rateLimit,
      api: roles.has('api'),
    });
    await app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is in use. Choose another with --port.`) : error;
    });
    const url = `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
    // A server that listens on every address is reached on loopback.
    const ownUrl = url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, '//localhost:');
    if (roles.has('api')) publicUrl ??= ownUrl;
    if (roles.has('reconciler')) reconciler.start();
    intake?.start();
    publisher?.start();
    const retention = keepRetention(ledger);
    const stopArchiving = archives && keepArchiving(ledger, archives, options.store);
    // Only on request, since a service's output ends up in logs.
    const sign_in = options.welcome && roles.has('api') ? links.make(ownUrl, localAccess(tenant)) : undefined;
    out.result(
      { url, data: ledger.parts.folder, sign_in },
      `Permit Ledger is serving ${ledger.parts.folder} at ${url}`,
    );
    if (sign_in) out.say(...signInLines(sign_in), ...welcome(url, options));

    await stopped;
    // Whatever is cut off here is in the log or was never answered, as after a crash.
    setTimeout(() => process.exit(0), SHUTDOWN_MS).unref();
    await Promise.all([app.close(), retention.stop(), stopArchiving?.(), reconciler.stop(), intake?.stop()]);
    await publisher?.stop();
  } finally {
    await ledger.close();
  }
};
