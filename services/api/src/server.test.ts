import { once } from 'node:events';
import { connect } from 'node:net';
import { LIMITS } from '@permit/contracts';
import { expect, onTestFinished, test, vi } from 'vitest';
import { memoryLedger } from '../../../test/support/memory-ledger.ts';
import { Oidc } from './oidc.ts';
import { buildServer } from './server.ts';

test('clients that leave while their token is checked keep none of the room for bodies', async () => {
  const { ledger } = memoryLedger();
  let verify = () => {};
  const verified = new Promise((resolve) => {
    verify = () => resolve({ tenant: 'default', actor: 'user:ann', subject: 'ann', kinds: ['agent'] });
  });
  const slowIssuer = vi.spyOn(Oidc.prototype, 'accessFor').mockReturnValue(verified);
  const app = buildServer({ ledger, oidc: { issuer: 'http://127.0.0.1', audience: 'permit' } });
  onTestFinished(async () => {
    slowIssuer.mockRestore();
    await app.close();
  });
  const url = new URL(await app.listen({ host: '127.0.0.1', port: 0 }));

  const headers = `host: x\r\nauthorization: Bearer a.b.c\r\ncontent-length: ${LIMITS.body_bytes}`;
  for (let held = 0; held < LIMITS.tenant_held_bytes; held += LIMITS.body_bytes) {
    const socket = connect(Number(url.port), url.hostname);
    socket.write(`POST /v1/run HTTP/1.1\r\n${headers}\r\n\r\n`);
    const [, response] = await once(app.server, 'request');
    socket.destroy();
    await once(response, 'close');
  }
  verify();

  const body = JSON.stringify({ tool: 'note', args: { text: 'a'.repeat(LIMITS.body_bytes - 100) } });
  const answer = await fetch(new URL('/v1/run', url), {
    method: 'POST',
    headers: { authorization: 'Bearer a.b.c' },
    body,
  });
  expect(await answer.json()).toMatchObject({ decision: 'deny' });
});
