import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { realPath } from '@permit/client';

const MAX_MEASURED_BYTES = 8 * 1024 * 1024;
/** The host shortens a longer line. */
const LINE_BYTES = 2000;

/**
 * Every file that the host could take a path for, since it runs the path as given. It trims and tidies the text before
 * it opens anything, so `link/../a` and `.env ` may be other files to it than to the system.
 */
export function readingsOf(path: string, cwd: string | undefined): string[] {
  const trimmed = path.trim();
  if (trimmed.startsWith('~/')) return readingsOf(homedir() + path.trimStart().slice(1), cwd);
  const literal = realPath(path, cwd);
  // The ledger refuses these as they are.
  if (!literal.startsWith('/') || trimmed.startsWith('~')) return [trimmed.startsWith('~') ? trimmed : path];
  const tidied = [path, trimmed, trimmed.normalize()].map((text) => realPath(resolve(cwd ?? '/', text)));
  return [...new Set([literal, ...tidied])];
}

/** What a read of these lines will deliver. It is reserved beforehand, because a hook cannot take a result back. */
export function sizeOfRead(path: string, { offset, limit, pages }: Record<string, unknown>): number | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || pages !== undefined) return undefined;
    if (offset === undefined && limit === undefined) return stats.size;
    const count = Number(limit) > 0 ? Math.ceil(Number(limit)) : Infinity;
    if (stats.size > MAX_MEASURED_BYTES) return Math.min(stats.size, count * LINE_BYTES);
    const first = Math.max((Number(offset) || 1) - 1, 0);
    const lines = readFileSync(path, 'latin1').split('\n');
    return lines.slice(first, first + count).join('\n').length;
  } catch {
    // The host will fail on it too.
    return undefined;
  }
}

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // A file, or a folder that the tool cannot read either.
    return [];
  }
}
