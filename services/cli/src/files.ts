import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { documentsOf, LIMITS, Problem, type SourceDocument, TextProblem } from '@permit/contracts';
import type { Report } from './progress.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'is a folder',
  EACCES: 'may not be read',
};

export interface FileDocument extends SourceDocument {
  file: string;
}

const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

/** A file as it is read. `-` is standard input. */
export async function* bytesOf(path: string, report?: Report): AsyncGenerator<Buffer> {
  try {
    if (path === '-') return yield* process.stdin;
    const { size } = await stat(path);
    const stream = createReadStream(path, { highWaterMark: 256 * 1024 });
    for await (const chunk of stream) {
      yield chunk as Buffer;
      if (size > 0) report?.(stream.bytesRead, size);
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Error(`${nameOf(path)}: ${CAUSES[code] ?? message}`);
  }
}

export async function textOf(path: string, most_bytes = 4 * LIMITS.body_bytes): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of bytesOf(path)) {
    bytes += chunk.length;
    if (bytes > most_bytes)
      throw new Error(`${nameOf(path)}: is larger than ${most_bytes / 1024 / 1024} MiB. Split it`);
    chunks.push(chunk);
  }
  return legacyHookDecode(Buffer.concat(chunks));
}

/** The documents of a file, one at a time. They can be read again. */
export async function fileDocuments(
  path: string,
  most_bytes?: number,
  document_bytes?: number,
): Promise<Iterable<FileDocument>> {
  const file = nameOf(path);
  const inFile = (error: unknown): unknown =>
    error instanceof TextProblem ? new Error(`${file}:${error.line}: ${error.message}`) : error;
  const documents = await documentsOf(await textOf(path, most_bytes), document_bytes).catch((error: unknown) =>
    Promise.reject(inFile(error)),
  );
  return {
    *[Symbol.iterator]() {
      let isEmpty = true;
      try {
        for (const { value, lineOf } of documents) {
          isEmpty = false;
          yield { value, lineOf, file };
        }
      } catch (error) {
        throw inFile(error);
      }
      if (isEmpty) throw new Error(`${file}: has no document in it`);
    },
  };
}

/** The documents of these files, in order. */
export async function readFiles(paths: string[], most_bytes?: number): Promise<FileDocument[]> {
  let all: FileDocument[] = [];
  for (const path of paths) all = all.concat([...(await fileDocuments(path, most_bytes))]);
  return all;
}

/** Says where in the file a problem lies. */
export function located(error: unknown, { file, lineOf }: FileDocument): unknown {
  if (!(error instanceof Problem) || (error.path.length === 0 && error.code !== 'invalid_request')) return error;
  return new Error(`${file}:${lineOf(error.path)}: ${error.message}`);
}

/** Sends documents as one list. A problem in one of them comes back with its file and line. */
export async function sendDocuments<Input, Answer>(
  documents: FileDocument[],
  send: (values: Input[]) => Promise<Answer>,
): Promise<Answer> {
  try {
    return await send(documents.map(({ value }) => value as Input));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const [index, ...path] = error.path;
    const document = typeof index === 'number' ? documents[index] : undefined;
    throw document ? located(new Problem('invalid_request', error.reason, path), document) : error;
  }
}
