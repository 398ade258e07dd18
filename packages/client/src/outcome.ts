import { effectClass, type OutcomeStatus } from '@permit/contracts';
import { NoEffect } from './errors.ts';

const INTERRUPTED =
  /^(AbortError|\w*TimeoutError|ETIMEDOUT|ECONNRESET|ECONNABORTED|EPIPE|UND_ERR_(SOCKET|HEADERS_TIMEOUT|BODY_TIMEOUT))$/;

function wasInterrupted(error: unknown, depth = 0): boolean {
  const { name, code, cause } = (error ?? {}) as NodeJS.ErrnoException;
  return (
    INTERRUPTED.test(String(name)) ||
    INTERRUPTED.test(String(code)) ||
    (cause !== undefined && depth < 5 && wasInterrupted(cause, depth + 1))
  );
}

/** An error from a send often wraps a timeout, so it proves nothing unless the tool says so. */
export function statusOfError(error: unknown, effect: string): OutcomeStatus {
  if (error instanceof NoEffect) return 'failed';
  const kind = effectClass(effect);
  return kind === 'send' || kind === 'publish' || (kind !== 'read' && wasInterrupted(error)) ? 'unknown' : 'errored';
}

/** The size of a result in bytes. It throws on what cannot be measured before it is consumed, such as a stream. */
export function sizeOf(result: unknown): number {
  if (typeof result === 'string') return Buffer.byteLength(result);
  let binary = 0;
  function weigh(this: Record<string, unknown>, key: string, value: unknown): unknown {
    // `value` has been through `toJSON`, which spells a Buffer out as numbers.
    const original = this[key];
    if (ArrayBuffer.isView(original) || original instanceof ArrayBuffer || original instanceof Blob) {
      binary += original instanceof Blob ? original.size : original.byteLength;
      return undefined;
    }
    if (value instanceof Map || value instanceof Set) return [...value];
    if (typeof value !== 'object' || value === null) return typeof value === 'bigint' ? String(value) : value;
    if (
      Symbol.asyncIterator in value ||
      value instanceof Response ||
      value instanceof Promise ||
      (Symbol.iterator in value && !Array.isArray(value))
    ) {
      throw new TypeError('A stream has no known size.');
    }
    return value;
  }
  return Buffer.byteLength(JSON.stringify(result, weigh) ?? '') + binary;
}

/** For what is delivered whether or not it can be measured. */
export function sizeIfKnown(result: unknown): number {
  try {
    return sizeOf(result);
  } catch {
    return 0;
  }
}
