import type { ConnectionOptions } from 'node:tls';
import { invalid } from '@permit/contracts';

export const SASL_MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512'] as const;

export interface KafkaOptions {
  /** `host:port`, as a list or with commas between. */
  brokers: string | string[];
  tls?: boolean | ConnectionOptions;
  sasl?: { mechanism: (typeof SASL_MECHANISMS)[number]; username: string; password: string };
  /** Goes before the name of every topic and group, so that several deployments can share brokers. */
  prefix?: string;
}

export type Topics = Record<'intents' | 'receipts' | 'decisions' | 'events' | 'deadLetters' | 'positions', string>;

export function topicsOf({ prefix = '' }: KafkaOptions): Topics {
  if (!/^[\w.-]{0,100}$/.test(prefix)) throw invalid('A Kafka prefix has up to 100 letters, digits, ".", "_" and "-".');
  return {
    intents: `${prefix}permit.intents`,
    receipts: `${prefix}permit.receipts`,
    decisions: `${prefix}permit.decisions`,
    events: `${prefix}permit.events`,
    deadLetters: `${prefix}permit.dead-letters`,
    positions: `${prefix}permit.feed-positions`,
  };
}

export function brokersOf({ brokers }: KafkaOptions): string[] {
  const list = [brokers ?? []].flat().flatMap((some) => some.split(/[,\s]+/).filter(Boolean));
  const isAddress = (text: string): boolean => /^[\w.-]+:\d{1,5}$/.test(text) && Number(text.split(':')[1]) < 65_536;
  if (list.length > 0 && list.every(isAddress)) return list;
  throw invalid('Give Kafka brokers as host:port with commas between, such as kafka-1:9092,kafka-2:9092.');
}
