import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type * as KafkaJs from 'kafkajs';

const require = createRequire(import.meta.url);

/** What one compressed batch may hold. Producers send about 1 MiB at most, unless told otherwise. */
export const MAX_BATCH_BYTES = 16 * 1024 * 1024;

const tooLarge = (): Error => new RangeError('the batch is too large');

function unzstd(compressed: Buffer): Buffer {
  const { Decompress } = require('fzstd') as typeof import('fzstd');
  const chunks: Buffer[] = [];
  let bytes = 0;
  new Decompress((chunk) => {
    bytes += chunk.length;
    if (bytes > MAX_BATCH_BYTES) throw tooLarge();
    chunks.push(Buffer.from(chunk));
  }).push(compressed, true);
  return Buffer.concat(chunks);
}

function unlz4(compressed: Buffer): Buffer {
  const lz4 = require('lz4js') as { decompress(bytes: Buffer): Uint8Array; decompressBound(bytes: Buffer): number };
  if (lz4.decompressBound(compressed) > MAX_BATCH_BYTES) throw tooLarge();
  return Buffer.from(lz4.decompress(compressed));
}

/** Java's producers put this before a series of blocks, each with its size. Others send one bare block. */
const SNAPPY_FRAME = { magic: Buffer.from('\x82SNAPPY\0', 'latin1'), bytes: 16 };

/** A block begins with its unpacked size, seven bits to a byte. The library allocates that much on trust. */
function declaredSize(block: Buffer): number {
  let size = 0;
  for (const [index, byte] of block.subarray(0, 5).entries()) {
    size += (byte % 128) * 128 ** index;
    if (byte < 128) break;
  }
  return size;
}

async function unsnappy(compressed: Buffer): Promise<Buffer> {
  const isFramed = (bytes: Buffer): boolean => SNAPPY_FRAME.magic.equals(bytes.subarray(0, 8));
  const blocks = isFramed(compressed) ? [] : [compressed];
  for (let at = SNAPPY_FRAME.bytes; isFramed(compressed) && at < compressed.length; ) {
    const end = at + 4 + compressed.readUInt32BE(at);
    blocks.push(compressed.subarray(at + 4, end));
    at = end;
  }
  if (blocks.some(isFramed)) throw new RangeError('a frame lies within a frame');
  if (blocks.reduce((sum, block) => sum + declaredSize(block), 0) > MAX_BATCH_BYTES) throw tooLarge();
  const { decompress } = require('kafkajs-snappy')() as { decompress(block: Buffer): Promise<Buffer> };
  return Buffer.concat(await Promise.all(blocks.map(decompress)));
}

/** Lets kafkajs read what other producers compress. A codec that the program has registered already stays. */
export function registerCodecs({ CompressionCodecs: codecs, CompressionTypes: types }: typeof KafkaJs): void {
  const offer = (type: KafkaJs.CompressionTypes, codec: () => unknown): void => {
    const registry = codecs as Record<number, () => unknown>;
    try {
      registry[type]?.();
    } catch {
      registry[type] = codec;
    }
  };
  offer(types.Snappy, () => ({ ...require('kafkajs-snappy')(), decompress: unsnappy }));
  offer(types.LZ4, () => ({ decompress: unlz4 }));
  offer(types.ZSTD, () => ({ decompress: unzstd }));
}

export const boundedGzip = {
  compress: ({ buffer }: { buffer: Buffer }): Promise<Buffer> => promisify(gzip)(buffer),
  decompress: (buffer: Buffer): Promise<Buffer> => promisify(gunzip)(buffer, { maxOutputLength: MAX_BATCH_BYTES }),
};
