import { timeOf } from '@permit/contracts';
import { backoffMs, isDue } from '@permit/core';
import type { Ledger } from '@permit/ledger';
import { Webhook } from 'standardwebhooks';
import { endpointOf, post } from './endpoint.ts';
import { type Notice, withLink } from './notices.ts';
import { slackMessage } from './slack.ts';

export interface WebhookOptions {
  url: string;
  /** `standard` or `slack`. By default `slack` for a URL of Slack's, and otherwise `standard`. */
  format?: string;
  /** `whsec_` and base64, as Standard Webhooks has it. Slack checks no signature, so that format needs none. */
  secret?: string;
  /** Where people reach the console. Without it, a notice has no link. */
  consoleUrl?(): string | undefined;
}

/** With the waits between them, about a day of trying. */
const MAX_TRIES = 35;
const MIN_SECRET_BYTES = 16;

/** Gives nothing if the notice was taken, and otherwise what went wrong. */
type Deliver = (notice: Notice) => Promise<string | undefined>;

const toSlack =
  (url: URL): Deliver =>
  (notice) =>
    post(url, {}, JSON.stringify(slackMessage(notice)));

/** Every try of one notice has the same `webhook-id`. */
function toStandardWebhook(url: URL, secret: string): Deliver {
  const encoded = secret.replace(/^whsec_/, '');
  if (!/^[A-Za-z\d+/]+={0,2}$/.test(encoded) || Buffer.from(encoded, 'base64').length < MIN_SECRET_BYTES) {
    throw new Error(
      'PERMIT_WEBHOOK_SECRET must be 16 or more bytes in base64. Make one with: echo whsec_$(openssl rand -base64 32)',
    );
  }
  const signer = new Webhook(secret);
  return (notice) => {
    // The signed text joins its parts with dots, so the id has none.
    const id = `msg_${Buffer.from(`${notice.data.tenant}/${notice.data.seq}`).toString('base64url')}`;
    const [now, body] = [new Date(), JSON.stringify(notice)];
    const headers = {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signer.sign(id, now, body),
    };
    return post(url, headers, body);
  };
}

/** Delivers each notice at least once. */
export class Notifier {
  readonly #deliver: Deliver;
  readonly #consoleUrl: WebhookOptions['consoleUrl'];

  constructor({ url, format, secret = '', consoleUrl }: WebhookOptions) {
    const endpoint = endpointOf(url);
    if (!endpoint) throw new Error('The webhook needs an http or https URL with no user name.');
    format ??= endpoint.hostname === 'hooks.slack.com' ? 'slack' : 'standard';
    if (format !== 'slack' && format !== 'standard') throw new Error('--webhook-format must be standard or slack.');
    this.#deliver = format === 'slack' ? toSlack(endpoint) : toStandardWebhook(endpoint, secret);
    this.#consoleUrl = consoleUrl;
  }

  /** Records the try, and then throws if it failed, so that the operator hears of it. */
  async send(ledger: Ledger, notice: Notice): Promise<void> {
    const { tenant, seq } = notice.data;
    const failure = await this.#deliver(withLink(notice, this.#consoleUrl?.()));
    const delivered = failure === undefined;
    await ledger.tenant(tenant).transact((tx) => {
      const row = tx.view.get('notices', String(seq));
      // Another reconciler has recorded this round.
      if (!row || (!delivered && !isDue(row, tx.now_ms))) return;
      const again = !delivered && row.tries + 1 < MAX_TRIES;
      const next_at = again ? timeOf(tx.now_ms + backoffMs(row.tries)) : undefined;
      tx.record('system', { type: 'notice.attempted', notice: seq, delivered, next_at });
    });
    if (!delivered) throw new Error(`the webhook ${failure}`);
  }
}
