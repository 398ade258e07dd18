import { fieldsOf, type Reply } from './messages.ts';

function weigh(value: unknown): number {
  if (typeof value !== 'object' || value === null) return Buffer.byteLength(String(value ?? ''));
  return Object.values(value).reduce<number>((sum, part) => sum + weigh(part), 0);
}

function weighBlock(block: unknown): number {
  const { type: _type, uri: _uri, mimeType: _mime, ...rest } = fieldsOf(block);
  return weigh(rest);
}

/**
 * The bytes that a reply delivers, without the protocol's own wrapping: a file of 400 bytes costs 400. Structured
 * content repeats the text, so the larger of the two counts.
 */
export function sizeOfReply({ result = {}, error }: Reply): number {
  const { content, contents, structuredContent, ...others } = result;
  const { _meta, isError: _error, resultType: _kind, ttlMs: _ttl, cacheScope: _scope, ...rest } = others;
  const blocks = [content ?? [], contents ?? []].flat().reduce<number>((sum, block) => sum + weighBlock(block), 0);
  return Math.max(blocks, weigh(structuredContent)) + weigh([rest, error?.message, error?.data]);
}
