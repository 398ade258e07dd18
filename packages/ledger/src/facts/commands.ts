import { type Fact, invalid } from '@permit/contracts';
import type { Concealer } from '../keys/secrets.ts';

export function commandFacts(_text: string, _concealer: Concealer): Fact[] {
  throw invalid('is a command, which this release cannot judge');
}

export function commandPattern(_text: string, _concealer: Concealer): string {
  throw invalid('is a command, which this release cannot judge');
}
