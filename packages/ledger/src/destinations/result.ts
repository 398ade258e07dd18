import { assertPlainJson } from '@permit/contracts';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

const quoteIfUnsafe = (token: string): string =>
  /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;

/**
 * A destination's answer as JSON, or else as the text that it is. An integer that a double would round to another,
 * such as a 64-bit id, becomes a string.
 */
export function resultOf(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    assertPlainJson(value);
    return /\d{16}/.test(text) ? JSON.parse(text.replace(STRING_OR_NUMBER, quoteIfUnsafe)) : value;
  } catch {
    return text;
  }
}
