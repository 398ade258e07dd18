import { own } from '@permit/contracts';
import { fieldsOf } from './messages.ts';

const encoded = (text: string): string =>
  /^[!-~]([\t -~]*[!-~])?$/.test(text) && !text.startsWith('=?base64?')
    ? text
    : `=?base64?${Buffer.from(text).toString('base64')}?=`;

/** A server may want some arguments repeated as HTTP headers. They are made here, from the arguments as judged. */
export function argumentHeaders(schema: unknown, value: unknown): Record<string, string> {
  const { properties, 'x-mcp-header': name } = fieldsOf(schema);
  if (['string', 'number', 'boolean'].includes(typeof value)) {
    return typeof name === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(name)
      ? { [`Mcp-Param-${name}`]: encoded(String(value)) }
      : {};
  }
  const inner = Object.entries(fieldsOf(properties)).map(([key, part]) =>
    argumentHeaders(part, own(fieldsOf(value), key)),
  );
  return Object.assign({}, ...inner);
}
