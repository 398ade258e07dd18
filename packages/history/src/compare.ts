import type { Table } from '@permit/core';
import { BLOCK_ID, LAST_BLOCK, linesIn, listOf, parseLine } from './blocks.ts';
import type { Connection } from './connection.ts';
import { splitKey } from './key-index.ts';
import { LISTS } from './tables.ts';

const UNEQUAL_KEYS = `SELECT key FROM (
    SELECT key, sum, value FROM main.keys WHERE copy = ? UNION ALL SELECT key, sum, value FROM now.keys WHERE copy = ?
  ) GROUP BY key HAVING count(*) <> 2 OR min(sum) IS NOT max(sum) OR min(value) IS NOT max(value)`;

const UNEQUAL_BLOCKS = `SELECT new.data FROM now.blocks new LEFT JOIN main.blocks old ON old.id = new.id + ((? - ?) << 36)
  WHERE new.id BETWEEN ${BLOCK_ID} AND ${BLOCK_ID} AND new.data IS NOT old.data`;

/**
 * The history rows whose bytes differ between the copy `old`, as `held` sees it, and the copy `rebuilt`, as it is now.
 * Some may still be equal: a node writes a row's fields in the order that it made them, and a fold in the log's order.
 */
export function unequalRows(held: Connection, old: number, rebuilt: number): [table: Table, key: string][] {
  return held.read(() => {
    held.database.prepare('ATTACH ? AS now').run(held.database.name);
    const rows = held
      .sql<[string]>(UNEQUAL_KEYS)
      .all(old, rebuilt)
      .map(([key]) => splitKey(key));
    for (const table of LISTS) {
      const list = listOf(rebuilt, table);
      for (const [data] of held.sql(UNEQUAL_BLOCKS).iterate(listOf(old, table), list, list, 0, list, LAST_BLOCK)) {
        for (const line of linesIn(data)) rows.push([table, parseLine(line)[0]]);
      }
    }
    return rows;
  });
}
