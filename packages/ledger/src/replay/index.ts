export type { Finding, Missing, ReplaySummary } from './findings.ts';
export { type Past, withPast } from './past.ts';
export { replay } from './replay.ts';
export { replayWith } from './what-if.ts';
