import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';

/** RFC 8785. */
export const canonical = (value: unknown): string => canonicalize(value) as string;

/** An RFC 9162 leaf: SHA-256 over a zero byte and the event's bytes. */
export const hashEvent = (text: string): string => hash('sha256', `\0${text}`, 'hex');

/** 128 bits that name a definition, whatever the order of its fields. */
export const hashDefinition = (definition: unknown): string =>
  hash('sha256', canonical(definition), 'hex').slice(0, 32);
