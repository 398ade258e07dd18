import { timeOf } from '@permit/contracts';
import { backoffMs, isDue, must, type View } from '@permit/core';
import type { Ledger } from '@permit/ledger';
import { Webhook } from 'standardwebhooks';
import { endpointOf, post } from './endpoint.ts';

export interface WebhookOptions {
  url: string;
  /** `whsec_` and base64, as Standard Webhooks has it. */
  secret: string;
}

/** With the waits between them, about a day of trying. */
const MOST_TRIES = 35;
const LEAST_SECRET_BYTES = 16;

export interface Notice {
  tenant: string;
  seq: number;
  body: string;
}

/** It names the call, and holds neither its payload nor its targets. */
export function noticeFor(view: View, tenant: string, key: string, now_ms: number): Notice | undefined {
  const row = view.get('notices', key);
  if (!row || !isDue(row, now_ms)) return undefined;
  const { subject, task, tool, effect } = must(view, 'calls', row.call).facts;
  const data = { tenant, call: row.call, subject, task, tool, effect, seq: row.notice };
  return { tenant, seq: row.notice, body: JSON.stringify({ type: `call.${row.kind}`, timestamp: row.at, data }) };
}

/** Delivers at least once. Every try of one notice has the same `webhook-id`. */
export class Notifier {
  readonly #url: URL;
  readonly #signer: Webhook;

  constructor({ url, secret }: WebhookOptions) {
    const endpoint = endpointOf(url);
    if (!endpoint) throw new Error('The webhook needs an http or https URL with no user name.');
    const encoded = secret.replace(/^whsec_/, '');
    if (!/^[A-Za-z\d+/]+={0,2}$/.test(encoded) || Buffer.from(encoded, 'base64').length < LEAST_SECRET_BYTES) {
      throw new Error(
        'PERMIT_WEBHOOK_SECRET must be 16 or more bytes in base64. Make one with: echo whsec_$(openssl rand -base64 32)',
      );
    }
    this.#url = endpoint;
    this.#signer = new Webhook(secret);
  }

  #post({ tenant, seq, body }: Notice): Promise<string | undefined> {
    // The signed text joins its parts with dots, so the id has none.
    const id = `msg_${Buffer.from(`${tenant}/${seq}`).toString('base64url')}`;
    const now = new Date();
    const headers = {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': this.#signer.sign(id, now, body),
    };
    return post(this.#url, headers, body);
  }

  /** Records the try, and then throws if it failed, so that the operator hears of it. */
  async send(ledger: Ledger, notice: Notice): Promise<void> {
    const failure = await this.#post(notice);
    const delivered = failure === undefined;
    await ledger.tenant(notice.tenant).transact((tx) => {
      const row = tx.view.get('notices', String(notice.seq));
      // Another reconciler has recorded this round.
      if (!row || (!delivered && !isDue(row, tx.now_ms))) return;
      const again = !delivered && row.tries + 1 < MOST_TRIES;
      const next_at = again ? timeOf(tx.now_ms + backoffMs(row.tries)) : undefined;
      tx.record('system', { type: 'notice.attempted', notice: notice.seq, delivered, next_at });
    });
    if (!delivered) throw new Error(`the webhook ${failure}`);
  }
}
