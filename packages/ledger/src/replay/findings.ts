import type { CallDecided, CallState, EvidenceRecorded, EvidenceSource, Stamp, Verdict } from '@permit/contracts';

export type EvidenceEffect = Pick<EvidenceRecorded, 'state' | 'charged' | 'withheld' | 'flag'>;

/** A fact that was never gathered, because the cards of the time did not call for it; or a digest's key. */
export type Missing = 'owner' | 'approval' | 'outcome' | 'keyring';

interface About {
  seq: number;
  at: string;
  call: string;
  subject?: string;
  tool?: string;
}

export type Finding = About &
  (
    | { type: 'difference'; of: 'decision'; recorded: Verdict; replayed: Verdict; rules?: number }
    | { type: 'difference'; of: 'evidence'; recorded: EvidenceEffect; replayed: EvidenceEffect; rules?: number }
    | { type: 'indeterminate'; recorded: Verdict; possible: Verdict[]; missing: Missing[] }
    /** Other cards would have withheld a result that was delivered, or the reverse. The decision is the same. */
    | { type: 'delivery'; withheld: boolean }
    | {
        type: 'settled';
        unknown_since: string;
        state: CallState;
        source: EvidenceSource;
        by: string;
        receipt?: string;
        probes: number;
      }
    | { type: 'unknown'; unknown_since: string }
  );

export interface ReplaySummary {
  /** Attempts that were decided again, repeats included. */
  calls: number;
  differences: number;
  indeterminate?: number;
}

/** Hears each finding as it is made. Replay waits for it, so that a slow reader holds up no memory. */
export type Tell = (finding: Finding) => void | Promise<void>;

export const aboutCall = ({
  seq,
  at,
  call,
  facts,
}: Pick<CallDecided & Stamp, 'seq' | 'at' | 'call' | 'facts'>): About => ({
  seq,
  at,
  call,
  subject: facts.subject,
  tool: facts.tool,
});

/** All that a decision says, without its facts and its envelope. */
export function verdictIn(event: CallDecided): Verdict & Pick<CallDecided, 'call' | 'repeat'> {
  const { decision, reason, call, repeat, card, refused_by, role, field, item } = event;
  const { run_by, observed, cause, remaining, resets_at, blocked_by } = event;
  const { guardrail, approvers, counts, marks } = event;
  const grounds = { card, refused_by, role, field, item, guardrail, approvers, counts, marks };
  return { decision, reason, call, repeat, ...grounds, run_by, observed, cause, remaining, resets_at, blocked_by };
}
