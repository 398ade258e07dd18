import type { Quantities } from '@permit/contracts';
import { isDue, toQuantities, type View } from '@permit/core';

/** It says who asked to do what, and for how much. It holds neither the call's payload nor its targets. */
export interface Notice {
  type: 'call.review' | 'call.unknown';
  timestamp: string;
  data: {
    tenant: string;
    call: string;
    subject?: string;
    task?: string;
    tool: string;
    effect?: string;
    quantities: Quantities;
    /** The event that it tells of. */
    seq: number;
    /** Where the console shows the call. */
    url?: string;
  };
}

/** The notice under this key, if it is due. */
export function noticeFor(view: View, tenant: string, key: string, now_ms: number): Notice | undefined {
  const row = view.get('notices', key);
  const call = row && isDue(row, now_ms) && view.get('calls', row.call);
  if (!call) return undefined;
  const { subject, task, tool, effect, quantities } = call.facts;
  return {
    type: `call.${row.kind}`,
    timestamp: row.at,
    data: {
      tenant,
      call: row.call,
      subject,
      task,
      tool,
      effect,
      quantities: toQuantities(quantities),
      seq: row.notice,
    },
  };
}

export function withLink(notice: Notice, consoleUrl: string | undefined): Notice {
  if (consoleUrl === undefined) return notice;
  const place = notice.type === 'call.review' ? 'inbox?review' : 'unknown?call';
  return { ...notice, data: { ...notice.data, url: `${consoleUrl}/${place}=${encodeURIComponent(notice.data.call)}` } };
}
