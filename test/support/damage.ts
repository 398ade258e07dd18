// What an intruder with the database, a bad disk or a careless restore would do to a ledger's files.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { canonical, hashEvent } from '@permit/audit';
import Sqlite from 'better-sqlite3';

export function withFile(path, work) {
  const database = new Sqlite(path);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

export function projectionFiles(data) {
  const folder = join(data, 'projections');
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.includes('.db'))
    .map((name) => join(folder, name));
}

export const projectionOf = (data) => projectionFiles(data).find((path) => path.endsWith('.db'));

/** The names of the copies of state in a history file: one for each tenant, and any drafts. */
export const copiesIn = (path) => withFile(path, (file) => file.prepare('SELECT name FROM heads').pluck().all());

const FIRST_ID = `(SELECT id << 40 FROM streams WHERE tenant = 'default')`;
const onLog = (data, sql, ...values) => withFile(join(data, 'log.db'), (log) => log.prepare(sql).run(...values));

export const editEvent = (data, seq, from, to) =>
  onLog(data, `UPDATE events SET text = replace(text, ?, ?) WHERE id = ${FIRST_ID} + ?`, from, to, seq);

/** `to` is SQL, in terms of `seal`. */
export const editSeal = (data, seq, to) =>
  onLog(data, `UPDATE events SET seal = ${to} WHERE id = ${FIRST_ID} + ?`, seq);

export const deleteEvents = (data, from, to = 2 ** 39) =>
  onLog(data, `DELETE FROM events WHERE id - ${FIRST_ID} BETWEEN ? AND ?`, from, to);

/** A copy of the first grant, for `intruder`, that follows `last` in the chain and borrows its seal. */
export function forgedAfter(texts) {
  const last = texts.at(-1);
  const grant = texts.map((text) => JSON.parse(text)).find(({ type }) => type === 'card.granted');
  const card = { ...grant.card, id: 'forged', subject: 'intruder' };
  return canonical({ ...grant, card, seq: JSON.parse(last).seq + 1, prev: hashEvent(last) });
}

/** Appends that to the SQLite log, and gives its seq. */
export function forgeGrant(data, sealOf = (genuine) => genuine) {
  return withFile(join(data, 'log.db'), (log) => {
    const rows = log.prepare(`SELECT * FROM events WHERE id >> 40 = ${FIRST_ID} >> 40 ORDER BY id`).all();
    const text = forgedAfter(rows.map((row) => row.text));
    log.prepare('INSERT INTO events VALUES (?, ?, ?)').run(rows.at(-1).id + 1, text, sealOf(rows.at(-1).seal));
    return JSON.parse(text).seq;
  });
}
