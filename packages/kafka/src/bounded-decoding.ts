// kafkajs decodes a whole fetch before we see any of it, and trusts all of it. One batch that a broker accepts could
// therefore exhaust memory, or crash the consumer at the same offset for good. This reaches into kafkajs 2.2.4.
import { createRequire } from 'node:module';
import { boundedGzip, MAX_BATCH_BYTES } from './codecs.ts';

const require = createRequire(import.meta.url);

const MAX_RECORDS = 100_000;
/** kafkajs takes quadratic time over a message's headers. */
const MAX_HEADERS = 256;
/** Where these fields lie in a record batch. */
const AT = { length: 8, lastOffsetDelta: 23, records: 57 };

interface Decoder {
  buffer: Buffer;
  offset: number;
  readVarInt(): number;
  readVarIntArray(read: unknown): unknown[];
}

interface Decoded {
  offset: string;
  key: Buffer | null;
  value: Buffer | null;
  headers: Record<string, Buffer | Buffer[]>;
}

/** Stands for a whole batch that could not be read, at the offset of its last message. */
export interface Unreadable {
  unreadable_from?: string;
}

type DecodeBatch = (decoder: Decoder) => Promise<{ records: Decoded[] }>;

/** With a guess at what the objects around a message take. */
const sizeOf = ({ key, value, headers }: Decoded): number =>
  [key, value, ...Object.values(headers).flat()].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 500);

function bounded(decode: DecodeBatch): DecodeBatch {
  const { KafkaJSPartialMessageError } = require('kafkajs/src/errors');
  const spent = new WeakMap<Decoder, number>();
  return async (decoder) => {
    const bytes = decoder.buffer.subarray(decoder.offset);
    const size = AT.length + 4 + bytes.readInt32BE(AT.length);
    // What is left of a partition's answer after this error is fetched again.
    if (size > bytes.length || (spent.get(decoder) ?? 0) > MAX_BATCH_BYTES) throw new KafkaJSPartialMessageError('');
    const end = decoder.offset + size;
    try {
      if (bytes.readInt32BE(AT.records) > MAX_RECORDS) throw new RangeError('the batch is too large');
      const batch = await decode(decoder);
      const unpacked = batch.records.reduce((sum, record) => sum + sizeOf(record), 0);
      spent.set(decoder, (spent.get(decoder) ?? 0) + unpacked);
      return batch;
    } catch {
      decoder.offset = end;
      spent.set(decoder, Number.POSITIVE_INFINITY);
      const first = bytes.readBigInt64BE(0);
      const offset = String(first + BigInt(bytes.readInt32BE(AT.lastOffsetDelta)));
      const marker = { offset, key: null, value: null, headers: {}, batchContext: {}, unreadable_from: String(first) };
      return { records: [marker] };
    }
  };
}

let done = false;

/** It changes kafkajs for the whole process, so it is for servers alone. Precondition: kafkajs is not loaded yet. */
export function boundDecoding(): void {
  if (done) return;
  done = true;
  const path = require.resolve('kafkajs/src/protocol/recordBatch/v0/decoder');
  const decode = require(path) as DecodeBatch;
  (require.cache[path] as NodeJS.Module).exports = bounded(decode);

  const { Codecs, Types } = require('kafkajs/src/protocol/message/compression');
  Codecs[Types.GZIP] = () => boundedGzip;

  const prototype = require('kafkajs/src/protocol/decoder').prototype as Decoder;
  const readHeaders = prototype.readVarIntArray;
  prototype.readVarIntArray = function (this: Decoder, read) {
    const start = this.offset;
    if (this.readVarInt() > MAX_HEADERS) return [];
    this.offset = start;
    return readHeaders.call(this, read);
  };
}
