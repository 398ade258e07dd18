import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { logCard, logRead } from '../support/fixtures.ts';
import { noPrivateKafka, privateKafka } from '../support/kafka.ts';
import { deployment, isReady, ready } from '../support/kafka-deployment.ts';
import { eventually, Sandbox } from '../support/sandbox.ts';

const PASSWORD = 'only-for-this-test';

function certificate(box) {
  const [key, cert] = ['tls.key', 'tls.crt'].map((name) => join(box.work, name));
  const subject = ['-subj', '/CN=broker', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const args = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '2', '-keyout', key, '-out', cert];
  execFileSync('openssl', [...args, ...subject], { stdio: 'ignore' });
  return { key, cert, both: box.file(`${readFileSync(key)}${readFileSync(cert)}`, 'tls.pem') };
}

describe.skipIf(noPrivateKafka)('a broker with TLS and SASL', { timeout: 300_000 }, () => {
  test('nodes and the SDK get in with the right credentials, and are not ready with the wrong ones', async () => {
    const { key, cert, both } = certificate(new Sandbox());
    const module = (name) => `org.apache.kafka.common.security.${name}LoginModule required`;
    const { addresses } = await privateKafka({
      listeners: ['PLAINTEXT', 'SSL', 'SASL_SSL'],
      scram: `SCRAM-SHA-512=[name=ledger,password=${PASSWORD}]`,
      properties: {
        'ssl.keystore.type': 'PEM',
        'ssl.keystore.location': both,
        'ssl.truststore.type': 'PEM',
        'ssl.truststore.location': cert,
        'listener.name.ssl.ssl.client.auth': 'required',
        'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-512',
        'listener.name.sasl_ssl.plain.sasl.jaas.config': `${module('plain.Plain')} user_ledger="${PASSWORD}";`,
        'listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config': `${module('scram.Scram')};`,
      },
    });
    const sasl = (mechanism) => ['--kafka-ca', cert, '--kafka-sasl', mechanism, '--kafka-username', 'ledger'];
    const { box, admin, sender, sdk, startNode } = await deployment({
      kafka: { brokers: addresses.SASL_SSL },
      env: { PERMIT_KAFKA_PASSWORD: PASSWORD },
      nodes: [sasl('SCRAM-SHA-512')],
    });
    await admin.grant([logCard()]);
    const permit = await sdk(await sender('worker'), {
      tls: { ca: readFileSync(cert) },
      sasl: { mechanism: 'plain', username: 'ledger', password: PASSWORD },
    });
    expect((await permit.call(logRead())).decision).toBe('allow');

    const isRefused = async (cause, ...flags) => {
      const node = await startNode(...flags);
      await eventually(`a warning about ${cause}`, () => cause.test(node.output));
      expect(await isReady(node)).toBe(false);
      expect(node.output).not.toContain(box.env.PERMIT_KAFKA_PASSWORD || PASSWORD);
      expect(await node.kill('SIGTERM')).toBe(0);
    };
    await isRefused(/self.signed certificate/, '--kafka-tls', ...sasl('plain').slice(2));
    box.env.PERMIT_KAFKA_PASSWORD = 'a-wrong-password';
    await isRefused(/authentication failed/i, ...sasl('plain'));

    box.env.PERMIT_KAFKA_PASSWORD = '';
    const mutual = ['--kafka', addresses.SSL, '--kafka-ca', cert];
    await isRefused(/failed/, ...mutual);
    await ready(await startNode(...mutual, '--kafka-cert', cert, '--kafka-key', key));
  });
});

test.each([
  [['--kafka', 'kafka://localhost'], 'host:port'],
  [['--kafka', ''], 'host:port'],
  [['--roles', 'intake'], '--kafka'],
  [['--roles', 'api,worker'], 'api,intake,reconciler'],
  [['--kafka', '127.0.0.1:0', '--kafka-sasl', 'plain'], 'PERMIT_KAFKA_PASSWORD'],
  [['--kafka', '127.0.0.1:0', '--kafka-prefix', 'a b'], 'prefix'],
  [['--kafka', '127.0.0.1:0', '--kafka-partitions', '0'], '--kafka-partitions'],
])('serve %j says what is wrong', async (flags, words) => {
  const { code, stderr } = await new Sandbox().run(['serve', '--port', '0', ...flags]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
});
