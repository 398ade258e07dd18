import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Writes a key, and a certificate for `localhost` that it signs itself. Gives their paths. */
export function selfSigned(folder) {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  return { key, cert };
}
