import type { Notice } from './notices.ts';

/** Slack reads these three as the start of a link, a mention or an entity, even in plain text. */
const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const plain = (text: string): object => ({ type: 'plain_text', text: escaped(text), emoji: false });

/** A notice as a message for an incoming webhook. Whatever a user named is in plain text, where it formats nothing. */
export function slackMessage({ type, data }: Notice): object {
  const { tenant, subject, task, tool, effect, quantities, url } = data;
  const action = effect ? `${tool} (${effect})` : tool;
  const [headline, link] =
    type === 'call.review'
      ? [`${subject} asks to run ${action}.`, 'Open the review']
      : [`It is not known whether ${action} ran for ${subject}.`, 'Open the call'];
  const amounts = Object.entries(quantities).map(([unit, amount]) => `${unit} ${amount}`);
  const lines = amounts.length > 0 ? [headline, `It uses ${amounts.join(', ')}.`] : [headline];
  return {
    // What a phone's notification shows.
    text: escaped(lines.join(' ')),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      // A section holds 3,000 characters, and each of these lines fits in one.
      ...lines.map((line) => ({ type: 'section', text: plain(line) })),
      { type: 'context', elements: [plain(task ? `Tenant ${tenant}, task ${task}` : `Tenant ${tenant}`)] },
      ...(url
        ? [{ type: 'section', text: { type: 'mrkdwn', text: `<${escaped(url)}|${link}>`, verbatim: true } }]
        : []),
    ],
  };
}
