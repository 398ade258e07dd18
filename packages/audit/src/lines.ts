import { StringDecoder } from 'node:string_decoder';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { LIMITS } from '@permit/contracts';

/** The lines of a stream that are not blank, some at a time. One that is longer than any event ends the reading. */
export async function* linesOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  let decoder: StringDecoder | undefined;
  let rest = '';
  // `trim` also drops a byte order mark and a carriage return. No event starts or ends with white space.
  const filled = (lines: string[]): string[] => lines.map((line) => line.trim()).filter((line) => line !== '');
  for await (const chunk of bytes) {
    decoder ??= new StringDecoder(getBOMEncoding(chunk) === 'utf-16le' ? 'utf16le' : 'utf8');
    const lines = decoder.write(chunk).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    yield filled(lines);
    if (rest.length > 2 * LIMITS.append_bytes) break;
  }
  yield filled([rest + (decoder?.end() ?? '')]);
}
