import { createPrivateKey, createPublicKey, generateKeyPairSync } from 'node:crypto';

/** On Node 20, exporting a key object that has just been generated can deadlock, so the keys come encoded. */
export function keyPair() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519', {
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
  return { publicKey: createPublicKey(publicKey), privateKey: createPrivateKey(privateKey) };
}
