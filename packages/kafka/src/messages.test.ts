import { sign } from 'node:crypto';
import { expect, test } from 'vitest';
import { keyPair } from '../../../test/support/key-pair.ts';
import { openOwn, signed } from './messages.ts';

const { publicKey, privateKey } = keyPair();
const keys = (id) => (id === 'k' ? publicKey : undefined);
const received = (value, signature, key = 'k') => ({
  value,
  headers: { 'permit-key': Buffer.from(key), 'permit-signature': Buffer.from(signature) },
});

test('a message opens only as it was signed, and under the id of its key', () => {
  const event = { type: 'permit.decision.v1', id: '1', source: 'test', data: { decision: 'deny' } };
  const { value, headers } = signed({ id: 'k', privateKey }, 'topic', 'tenant', event);
  const signature = headers['permit-signature'];
  expect(openOwn(received(value, signature), keys)).toMatchObject(event);
  expect(openOwn(received(value, signature, 'other'), keys)).toBeUndefined();
  expect(openOwn(received(Buffer.from(String(value).replace('deny', 'allow')), signature), keys)).toBeUndefined();
});

test.each(['{"hash":"00","type":"checkpoint"}', 'eyJhbGciOiJFZERTQSJ9.e30'])(
  '%s, though signed, is no message',
  (text) => {
    const value = Buffer.from(text);
    expect(openOwn(received(value, sign(null, value, privateKey).toString('base64')), keys)).toBeUndefined();
  },
);
