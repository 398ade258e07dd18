// An MCP client's configuration file. Saving it changes the guarded entries, and leaves its comments and all else.

import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import * as toml from '@decimalturn/toml-patch';
import { isRecord, own } from '@permit/contracts';
import { applyEdits, modify, parse } from 'jsonc-parser';
import { assertJson, readText, saveText } from '../project.ts';
import { fromCodex, toCodex } from './codex.ts';

export type Entry = Record<string, unknown>;

export interface Listed {
  key: string;
  /** Where the entry lies in the file. It ends with `key`. */
  path: string[];
  entry: Entry;
}

export const DEFAULT_CONFIG = '.mcp.json';

interface Change {
  path: string[];
  before?: Entry;
  /** Without one, the server is taken out. */
  entry?: Entry;
}

interface Format {
  /** Throws with the reason. */
  parse(text: string): unknown;
  places(): string[][];
  /** The entry as most clients spell it. */
  common(entry: Entry): Entry;
  edit(text: string, changes: Change[]): string;
}

const valueAt = (value: unknown, path: string[]): unknown =>
  path.reduce((part, step) => (isRecord(part) ? own(part, step) : undefined), value);

const JSON_WITH_COMMENTS: Format = {
  parse(text) {
    assertJson(text, { allowTrailingComma: true });
    return parse(text) ?? {};
  },
  // Most clients, VS Code in two files, Zed, and Claude Code for one project.
  places: () => [
    ['mcpServers'],
    ['servers'],
    ['mcp', 'servers'],
    ['context_servers'],
    ['projects', process.cwd(), 'mcpServers'],
  ],
  common: (entry) => entry,
  edit(given, changes) {
    let text = given.trim() ? given : '{}\n';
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
    return text;
  },
};

const CODEX_TOML: Format = {
  parse(text) {
    try {
      return toml.parse(text);
    } catch (error) {
      // Its message quotes the line, which may hold a token.
      throw new Error(`is not valid TOML, at line ${(error as { line?: number }).line ?? '?'}`);
    }
  },
  places: () => [['mcp_servers']],
  common: fromCodex,
  edit(text, changes) {
    const { mcp_servers: servers = {}, ...rest } = toml.parse(text);
    for (const { path, entry } of changes) {
      if (entry) servers[path.at(-1) as string] = toCodex(entry);
      else delete servers[path.at(-1) as string];
    }
    // The editor would take a trailing comma from a list to an inline table, where TOML 1.0 forbids it.
    return toml.patch(text, { ...rest, mcp_servers: servers }, { trailingComma: false });
  },
};

export class ClientConfig {
  readonly file: string;
  readonly #format: Format;

  constructor(given = DEFAULT_CONFIG) {
    this.file = resolve(given.replace(/^~(?=\/)/, homedir()));
    this.#format = /\.toml$/i.test(this.file) ? CODEX_TOML : JSON_WITH_COMMENTS;
  }

  #unusable(why: string): Error {
    return new Error(`${this.file}: ${why}. Nothing was changed.`);
  }

  #parse(text = readText(this.file) ?? ''): Entry {
    try {
      if (/\.ya?ml$/i.test(this.file))
        throw new Error('only JSON and TOML can be edited. Give each server as a command, without --save');
      const value = this.#format.parse(text);
      if (isRecord(value)) return value;
      throw new Error('must hold a JSON object');
    } catch (error) {
      throw this.#unusable((error as Error).message);
    }
  }

  #tables(): { place: string[]; servers: Entry }[] {
    const value = this.#parse();
    return this.#format.places().flatMap((place) => {
      const servers = valueAt(value, place);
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
        entry: isRecord(entry) ? this.#format.common(entry) : {},
      })),
    );
  }

  /** Where a new server goes. */
  pathFor(key: string): string[] {
    const [usual = []] = this.file.endsWith('/.vscode/mcp.json') ? [['servers']] : this.#format.places();
    return [...(this.#tables()[0]?.place ?? usual), key];
  }

  /** How this client is told to fill in a variable. */
  reference(variable: string): string {
    return /^mcp(_config)?\.json$/.test(basename(this.file)) ? `\${env:${variable}}` : `\${${variable}}`;
  }

  /** Only the fields that differ are written. */
  save(changes: Change[]): void {
    const given = readText(this.file) ?? '';
    this.#parse(given);
    const text = this.#format.edit(given, changes);
    // Of a name that is there twice, the editor changes the first and a client reads the last.
    const saved = this.#parse(text);
    for (const { path, entry } of changes) {
      if (JSON.stringify(valueAt(saved, [...path, 'args'])) !== JSON.stringify(entry?.args))
        throw new Error(`${this.file} was not saved: ${path.at(-1)}, or one of its fields, is there twice.`);
    }
    saveText(this.file, text);
  }
}
