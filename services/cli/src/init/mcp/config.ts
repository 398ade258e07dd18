// An MCP client's configuration file. Saving it changes the guarded entries, and leaves its comments and all else.

import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { isRecord, own } from '@permit/contracts';
import { applyEdits, modify, type ParseError, parse } from 'jsonc-parser';
import { readText, saveText } from '../project.ts';

export type Entry = Record<string, unknown>;

export interface Listed {
  key: string;
  /** Where the entry lies in the file. It ends with `key`. */
  path: string[];
  entry: Entry;
}

export const DEFAULT_CONFIG = '.mcp.json';

/** Where clients keep their servers: most of them, VS Code in two files, Zed, and Claude Code for one project. */
const places = (): string[][] => [
  ['mcpServers'],
  ['servers'],
  ['mcp', 'servers'],
  ['context_servers'],
  ['projects', process.cwd(), 'mcpServers'],
];

export class ClientConfig {
  readonly file: string;

  constructor(given = DEFAULT_CONFIG) {
    this.file = resolve(given.replace(/^~(?=\/)/, homedir()));
  }

  #unusable(why: string): Error {
    return new Error(`${this.file}: ${why}. Nothing was changed.`);
  }

  #read(): { text: string; value: Entry } {
    if (/\.(toml|ya?ml)$/i.test(this.file))
      throw this.#unusable('only a JSON configuration can be edited. Give each server as a command, without --save');
    const given = readText(this.file);
    const text = given?.trim() ? given : '{}\n';
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    if (errors[0])
      throw this.#unusable(`is not valid JSON, at line ${text.slice(0, errors[0].offset).split('\n').length}`);
    if (!isRecord(value)) throw this.#unusable('must hold a JSON object');
    return { text, value };
  }

  #tables(): { place: string[]; servers: Entry }[] {
    const { value } = this.#read();
    return places().flatMap((place) => {
      const servers = place.reduce<unknown>((part, step) => (isRecord(part) ? own(part, step) : undefined), value);
      if (servers === undefined) return [];
      if (!isRecord(servers)) throw this.#unusable(`${place.at(-1)} must be an object`);
      return [{ place, servers }];
    });
  }

  servers(): Listed[] {
    return this.#tables().flatMap(({ place, servers }) =>
      Object.entries(servers).map(([key, entry]) => ({
        key,
        path: [...place, key],
        entry: isRecord(entry) ? entry : {},
      })),
    );
  }

  /** Where a new server goes. */
  pathFor(key: string): string[] {
    return [...(this.#tables()[0]?.place ?? [this.file.endsWith('/.vscode/mcp.json') ? 'servers' : 'mcpServers']), key];
  }

  /** How this client is told to fill in a variable. */
  reference(variable: string): string {
    return /^mcp(_config)?\.json$/.test(basename(this.file)) ? `\${env:${variable}}` : `\${${variable}}`;
  }

  /** Only the fields that differ are written. With no entry, the server is taken out. */
  save(changes: { path: string[]; before?: Entry; entry?: Entry }[]): void {
    let { text } = this.#read();
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
    const set = (path: string[], before: unknown, after: unknown): void => {
      if (isRecord(before) && isRecord(after)) {
        for (const key of Object.keys({ ...after, ...before })) set([...path, key], own(before, key), own(after, key));
      } else if (JSON.stringify(before) !== JSON.stringify(after)) {
        text = applyEdits(text, modify(text, path, after, { formattingOptions }));
      }
    };
    for (const { path, before, entry } of changes) set(path, before, entry);
    // Of a name that is there twice, the editor changes the first and a client reads the last.
    const saved: unknown = parse(text, [], { allowTrailingComma: true });
    for (const { path, entry } of changes) {
      const now = path.reduce<unknown>((part, step) => own(part as Entry, step), saved);
      if (JSON.stringify((now as Entry)?.args) !== JSON.stringify(entry?.args))
        throw new Error(`${this.file} was not saved: ${path.at(-1)}, or one of its fields, is there twice.`);
    }
    saveText(this.file, text);
  }
}
