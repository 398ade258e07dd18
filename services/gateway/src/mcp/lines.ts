import type { Readable, Writable } from 'node:stream';
import { type JSONRPCMessage, parseJSONRPCMessage, type Transport } from '@modelcontextprotocol/server';
import { BOUNDS, CODES, failure, type Message, type RequestId } from './messages.ts';
import { parseExact, stringifyExact } from './numbers.ts';

const EDGE_BYTES = 256;
const ID = '"id"\\s*:\\s*(-?\\d{1,15}|"[ !#-[\\]-~]*")';
const SHORT_FIELD = '"\\w+"\\s*:\\s*"[^"\\\\]*"';
const ID_FIRST = new RegExp(`^\\s*\\{\\s*(?:${SHORT_FIELD}\\s*,\\s*)*${ID}`);
const ID_LAST = new RegExp(`${ID}\\s*(?:,\\s*${SHORT_FIELD}\\s*)*\\}\\s*$`);

/** The id of a message that cannot be read whole. It stands before or after the one large field. */
function idAtEdges(head: string, tail: string): RequestId | undefined {
  const id = (ID_FIRST.exec(head) ?? ID_LAST.exec(tail))?.[1];
  return id === undefined ? undefined : id.startsWith('"') ? id.slice(1, -1) : Number(id);
}

/**
 * MCP over a pair of streams. The SDK's own stdio transports hang up on a line that is too long. Here it costs that
 * one message, and whoever waits for it is told.
 */
export class LineTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  onunreadable?: (problem: Message) => void;
  readonly #input: Readable;
  readonly #output: Writable;
  #parts: Buffer[] = [];
  #bytes = 0;
  /** Set while the rest of a line that is too long goes by. */
  #head?: string;

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#output = output;
  }

  async start(): Promise<void> {
    this.#output.on('error', () => this.#input.destroy());
    this.#input.on('error', () => {});
    this.#input.on('data', (chunk: Buffer) => this.#take(chunk));
    this.#input.once('end', () => this.#endLine());
    for (const event of ['end', 'close']) this.#input.once(event, () => this.onclose?.());
  }

  #take(chunk: Buffer): void {
    let from = 0;
    for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n', from)) {
      this.#keep(chunk.subarray(from, end));
      this.#endLine();
      from = end + 1;
    }
    this.#keep(chunk.subarray(from));
  }

  #keep(part: Buffer): void {
    this.#parts.push(part);
    this.#bytes += part.length;
    if (this.#bytes <= BOUNDS.message_bytes) return;
    const kept = Buffer.concat(this.#parts);
    this.#head ??= kept.toString('utf8', 0, EDGE_BYTES);
    this.#parts = [kept.subarray(-EDGE_BYTES)];
  }

  #endLine(): void {
    const line = Buffer.concat(this.#parts).toString().trim();
    const head = this.#head;
    [this.#parts, this.#bytes, this.#head] = [[], 0, undefined];
    const unreadable = (code: number, why: string): void =>
      this.onunreadable?.({
        id: idAtEdges(head ?? line.slice(0, EDGE_BYTES), line.slice(-EDGE_BYTES)),
        ...failure(code, why),
      });
    if (head !== undefined) {
      unreadable(CODES.invalid, `The message is larger than ${BOUNDS.message_bytes / 1024 / 1024} MiB.`);
      return;
    }
    if (line === '') return;
    let message: JSONRPCMessage;
    try {
      message = parseExact(line) as JSONRPCMessage;
      // Only as a check: the copy that it makes would lack fields that the SDK does not know.
      parseJSONRPCMessage(message);
    } catch (error) {
      unreadable(error instanceof SyntaxError ? CODES.parse : CODES.invalid, 'The message is not valid JSON-RPC.');
      return;
    }
    this.onmessage?.(message);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const text = `${stringifyExact(message)}\n`;
    await new Promise((resolve, reject) =>
      this.#output.write(text, (error) => (error ? reject(error) : resolve(null))),
    );
  }

  async close(): Promise<void> {
    this.#input.destroy();
  }
}
