// A snapshot lets a node answer before it has folded the log. It is a cache, so any that is in doubt is passed over.

import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { gunzipSync } from 'node:zlib';
import type { Changes, Table, View } from '@permit/core';
import {
  type ExtractedRows,
  fullKey,
  HASH_BYTES,
  type HistoryFile,
  hashKey,
  type Position,
  PROJECTION_VERSION,
  splitKey,
} from '@permit/history';
import { isAt, storedAt } from '../log/reader.ts';
import { openEntry, sealEntry } from '../log/sealed-entry.ts';
import type { NodeParts } from '../parts.ts';
import { tableOf } from './serialize.ts';

const MAIN = 'snapshot';
const hashesId = (generation: number): string => `hashes ${generation}`;
const sha256 = (bytes: Uint8Array): string => hash('sha256', bytes, 'hex');

/** No tenant can have this name. */
const vaultOf = (tenant: string): string => `_snapshot.${tenant}`;

/** Another release's rows may mean something else, so its snapshot fails the MAC. */
const keyOf = ({ keyring }: NodeParts, tenant: string): Buffer =>
  keyring.derive(`snapshot\n${PROJECTION_VERSION}\n${tenant}`);

interface Header {
  position: Position;
  hashes: { tag: string; sha256: string }[];
}

/** The answer is in a part of history that the snapshot lacks. Ask again once the log is folded. */
export class Incomplete extends Error {
  override readonly name = 'Incomplete';
}

function includes(sorted: Buffer, wanted: number): boolean {
  for (let [low, high] = [0, sorted.length / HASH_BYTES]; low < high; ) {
    const middle = (low + high) >>> 1;
    const found = sorted.readUIntBE(middle * HASH_BYTES, HASH_BYTES);
    if (found === wanted) return true;
    if (found < wanted) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** The same for the same keys, in whichever generations they lie. */
function sumOf(generations: Buffer[]): number {
  let sum = 0;
  for (const bytes of generations) {
    for (let at = 0; at < bytes.length; at += HASH_BYTES) sum = (sum + bytes.readUIntBE(at, HASH_BYTES)) % 2 ** 52;
  }
  return sum;
}

const unpack = (packed: Uint8Array): ExtractedRows => JSON.parse(gunzipSync(packed).toString());

/** The tables that have a row. */
function liveIn({ live }: ExtractedRows): Changes {
  const tables: Changes = new Map();
  for (const [table, pieces] of live) {
    const rows = tableOf(pieces);
    if (rows.size > 0) tables.set(table, rows);
  }
  return tables;
}

export class Snapshot {
  readonly position: Position;
  readonly live: Changes;
  readonly #history: Map<string, unknown>;
  readonly #hashes: Buffer[];

  constructor({ header, packed, hashes }: Stored) {
    const rows = unpack(packed);
    this.live = liveIn(rows);
    this.position = header.position;
    this.#history = new Map(rows.history);
    this.#hashes = hashes;
  }

  /** A history row. Throws `Incomplete` if there is one, and the snapshot has only its hash. */
  get(table: Table, key: string): unknown {
    const row = this.#history.get(fullKey(table, key));
    if (row) return row;
    const wanted = hashKey(fullKey(table, key));
    if (this.#hashes.some((sorted) => includes(sorted, wanted))) throw new Incomplete();
    return undefined;
  }

  /** Whether it answers as `view` does. Precondition: that is saved in `file` under `name`, at the same event. */
  async agreesWith(file: HistoryFile, name: string, view: View): Promise<boolean> {
    const { rows, hashes } = await file.extract({ name, known: [] });
    const folded = liveIn(unpack(rows));
    const rowIn = (key: string): unknown => view.get(...splitKey(key));
    return (
      isDeepStrictEqual(this.live, folded) &&
      [...this.#history].every(([key, row]) =>
        isDeepStrictEqual(row, JSON.parse(JSON.stringify(rowIn(key) ?? null))),
      ) &&
      sumOf(this.#hashes) === sumOf(hashes.map(({ bytes = [] }) => Buffer.from(bytes)))
    );
  }
}

interface Stored {
  header: Header;
  packed: Buffer;
  hashes: Buffer[];
}

/** The tenant's snapshot, if it is genuine, whole, and of an event that the store has. */
export async function readSnapshot(node: NodeParts, tenant: string): Promise<Stored | undefined> {
  const { store } = node;
  const [main] = await store.vault.get(vaultOf(tenant), [MAIN]);
  const opened = openEntry<Header>(keyOf(node, tenant), main?.data);
  if (!opened) return undefined;
  const { position, hashes: expected } = opened.header;
  const ids = expected.map((_, generation) => hashesId(generation));
  const [stored, entries] = await Promise.all([
    storedAt(store, tenant, position.seq),
    store.vault.get(vaultOf(tenant), ids),
  ]);
  const hashes = ids.map((id) => Buffer.from(entries.find((entry) => entry.id === id)?.data ?? []));
  const isWhole = hashes.every((bytes, generation) => sha256(bytes) === expected[generation]?.sha256);
  return isWhole && isAt(position, stored) && stored?.seal === position.seal ? { ...opened, hashes } : undefined;
}

/** Replaces the snapshot with what `file` has saved, unless it already reaches the event `wanted`. Gives where it ends. */
export async function writeSnapshot(
  node: NodeParts,
  tenant: string,
  file: HistoryFile,
  wanted = Infinity,
): Promise<number> {
  const before = (await readSnapshot(node, tenant))?.header;
  if (before && before.position.seq >= wanted) return before.position.seq;
  const { position, rows, hashes } = await file.extract({
    name: tenant,
    known: before?.hashes.map(({ tag }) => tag) ?? [],
  });
  const put = (id: string, data: Uint8Array): Promise<void> =>
    node.store.vault.put(vaultOf(tenant), [{ id, data, at_ms: node.runtime.now() }]);
  const header: Header = { position, hashes: [] };
  for (const [generation, { tag, bytes }] of hashes.entries()) {
    if (bytes) await put(hashesId(generation), bytes);
    header.hashes.push({ tag, sha256: bytes ? sha256(bytes) : (before?.hashes[generation]?.sha256 as string) });
  }
  await put(MAIN, sealEntry(keyOf(node, tenant), header, rows));
  return position.seq;
}

export const eraseSnapshot = ({ store }: NodeParts, tenant: string): Promise<number> =>
  store.vault.erase(vaultOf(tenant), [MAIN]);
