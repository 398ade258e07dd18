import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import type { IntakeOptions } from '@permit/intake';
import { brokersOf, type KafkaOptions, SASL_MECHANISMS } from '@permit/kafka';
import type { Setting } from './settings.ts';

function tlsOf(setting: Setting): KafkaOptions['tls'] {
  const [ca, cert, key] = ['kafkaCa', 'kafkaCert', 'kafkaKey'].map((name) => {
    const path = setting(name);
    return path === undefined ? undefined : readFileSync(path);
  });
  if (!cert !== !key) throw new Error('--kafka-cert and --kafka-key go together.');
  if (ca && !ca.includes('-----BEGIN')) throw new Error('--kafka-ca must be a file of certificates in PEM form.');
  const wanted = setting('kafkaTls')?.toLowerCase() ?? 'false';
  if (!['true', '1', 'false', '0'].includes(wanted)) throw new Error('PERMIT_KAFKA_TLS must be true or false.');
  if (!ca && !cert) return wanted === 'true' || wanted === '1';
  try {
    createSecureContext({ ca, cert, key });
  } catch (error) {
    throw new Error(`--kafka-cert and --kafka-key must be a pair in PEM form (${(error as Error).message}).`);
  }
  return { ca, cert, key };
}

function saslOf(setting: Setting): KafkaOptions['sasl'] {
  const [name, username, password] = ['kafkaSasl', 'kafkaUsername', 'kafkaPassword'].map(setting);
  if ((name ?? username ?? password) === undefined) return undefined;
  const mechanism = SASL_MECHANISMS.find((known) => known === name?.toLowerCase());
  if (!mechanism) throw new Error(`--kafka-sasl must be one of ${SASL_MECHANISMS.join(', ')}.`);
  if (!username || !password) throw new Error('SASL needs --kafka-username, and PERMIT_KAFKA_PASSWORD.');
  return { mechanism, username, password };
}

export function kafkaOf(setting: Setting): Omit<IntakeOptions, 'intents' | 'receipts'> | undefined {
  const [brokers, prefix = '', partitions] = ['kafka', 'kafkaPrefix', 'kafkaPartitions'].map(setting);
  if (brokers === undefined) return undefined;
  if (partitions !== undefined && !/^[1-9]\d{0,2}$/.test(partitions)) {
    throw new Error('--kafka-partitions must be a number from 1 to 999.');
  }
  const options = { brokers: brokersOf({ brokers }), prefix };
  return { ...options, partitions: Number(partitions) || undefined, tls: tlsOf(setting), sasl: saslOf(setting) };
}
