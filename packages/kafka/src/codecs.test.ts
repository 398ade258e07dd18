import { expect, test } from 'vitest';
import { kafkajs } from './driver.ts';

const snappy = kafkajs().CompressionCodecs[kafkajs().CompressionTypes.Snappy]();
const packed = (content) => snappy.compress({ buffer: Buffer.from(content) });

function framed(...blocks) {
  const size = ({ length }) => Buffer.from(length.toString(16).padStart(8, '0'), 'hex');
  const header = Buffer.from('82534e41505059000000000100000001', 'hex');
  return Buffer.concat([header, ...blocks.flatMap((block) => [size(block), block])]);
}

test('snappy is read as one block, or as a frame of several', async () => {
  expect(String(await snappy.decompress(await packed('one')))).toBe('one');
  expect(String(await snappy.decompress(framed(await packed('one'), await packed('two'))))).toBe('onetwo');
});

test('snappy that would unpack past the bound is refused before it is unpacked', async () => {
  const claimsAGigabyte = Buffer.from([0x80, 0x80, 0x80, 0x80, 0x04]);
  const megabyte = await packed(Buffer.alloc(1024 * 1024));
  for (const batch of [claimsAGigabyte, framed(claimsAGigabyte), framed(...Array(17).fill(megabyte))]) {
    await expect(snappy.decompress(batch)).rejects.toThrow('too large');
  }
  await expect(snappy.decompress(framed(framed(claimsAGigabyte)))).rejects.toThrow('within a frame');
});
