// A ticket service that takes only requests that the ledger signed. It is the ledger's destination, the owner of
// its tickets, and the keeper of receipts.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createVerifier, Problem } from 'permit-ledger';
import { openDatabase } from './database.mjs';

const MAX_BODY_BYTES = 1024 * 1024;

/** Each action's effect, and what it does. The ledger has checked the arguments against catalog.yaml. */
const ACTIONS = {
  'GET /tickets/{id}': ['ticket.read', (_, { id, customer, text, status }) => ({ id, customer, text, status })],
  'PUT /tickets/{id}/draft': [
    'reply.draft',
    (db, { id }, { body }, author) => {
      db.prepare('REPLACE INTO drafts VALUES (?, ?, ?)').run(id, author, body);
      return { drafted: id };
    },
  ],
  'POST /tickets/{id}/replies': [
    'reply.send',
    (db, { id }, { to, body }, author) => ({
      reply: db.prepare('INSERT INTO replies VALUES (NULL, ?, ?, ?, ?)').run(id, author, to, body).lastInsertRowid,
    }),
  ],
  'PATCH /tickets/{id}': [
    'ticket.update',
    (db, { id }, { status }) =>
      db.prepare('UPDATE tickets SET status = ? WHERE id = ? RETURNING status').get(status, id),
  ],
  'DELETE /tickets/{id}': [
    'ticket.delete',
    (db, { id }) => db.prepare('DELETE FROM tickets WHERE id = ? RETURNING id AS deleted').get(id),
  ],
};

/** The tenant and the subject come from the token alone. Another tenant's ticket does not exist. */
function ticketFor(db, id, { tenant, sub }) {
  const ticket = db.prepare('SELECT * FROM tickets WHERE id = ? AND tenant = ?').get(id, tenant);
  if (!ticket) throw new Problem('not_found', 'There is no such ticket.');
  const allow = db.prepare('SELECT effect FROM access WHERE ticket = ? AND subject = ?').pluck().all(id, sub);
  return { ...ticket, allow };
}

const receiptFor = (db, { tenant, call }) =>
  db.prepare('SELECT * FROM receipts WHERE tenant = ? AND call = ?').get(tenant, call);

/** Precondition: one transaction, so that an effect never lacks its receipt and no call acts twice. */
function act(db, perform, id, args, claims) {
  const earlier = receiptFor(db, claims);
  if (earlier) return JSON.parse(earlier.result);
  const ticket = ticketFor(db, id, claims);
  if (!ticket.allow.includes(claims.effect)) throw new Problem('forbidden', 'The access list does not allow this.');
  const result = perform(db, ticket, args, claims.sub);
  if (claims.effect !== 'ticket.read') {
    db.prepare('INSERT INTO receipts VALUES (NULL, ?, ?, ?)').run(claims.tenant, claims.call, JSON.stringify(result));
  }
  return result;
}

async function readBody(request) {
  const chunks = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw new Problem('too_large', 'The body is larger than 1 MiB.');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function answer({ db, verify, beforeAnswer }, request) {
  const { method, url, headers } = request;
  const body = await readBody(request);
  const signed = { method, url, authorization: headers.authorization, body };

  if (method === 'GET' && url.startsWith('/receipts/')) {
    const receipt = receiptFor(db, await verify(signed, { use: 'receipt' }));
    return receipt ? { status: 'succeeded', receipt: `desk-${receipt.id}` } : { status: 'absent' };
  }
  const id = /\d+/.exec(url)?.[0];
  const route = `${method} ${url.replace(/\d+/, '{id}')}`;
  if (route === 'GET /acl/tickets/{id}') {
    const { tenant, allow } = ticketFor(db, id, await verify(signed, { use: 'owner' }));
    return { tenant, allow };
  }
  if (!ACTIONS[route]) throw new Problem('not_found', 'There is no such route.');

  const [effect, perform] = ACTIONS[route];
  const claims = await verify(signed, { effect });
  const result = db.transaction(act)(db, perform, id, body.length > 0 ? JSON.parse(body) : {}, claims);
  await beforeAnswer?.(claims);
  return result;
}

/** Serves on loopback. desk.d.mts describes the options. */
export async function startDesk({ ledger, database, port = 0, beforeAnswer }) {
  const keys = new URL('/.well-known/jwks.json', ledger).href;
  const db = openDatabase(database);
  const server = createServer();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const desk = { db, verify: createVerifier({ keys, audience: url }), beforeAnswer };

  server.on('request', (request, response) => {
    const send = (status, json) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(`${JSON.stringify(json)}\n`);
    answer(desk, request).then(
      (result) => send(200, result),
      (error) => send(error instanceof Problem ? error.status : 500, { error: error.message }),
    );
  });

  return {
    url,
    db,
    rows: (table) => db.prepare(`SELECT * FROM "${table}"`).all(),
    close() {
      server.close().closeAllConnections();
      db.close();
    },
  };
}
