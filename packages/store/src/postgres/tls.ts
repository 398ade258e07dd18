/** node-postgres takes these modes for `verify-full`, and says so in a long warning. It means to stop doing so. */
export const withSslMode = (url: string): string =>
  /[?&]uselibpqcompat=true/.test(url)
    ? url
    : url.replace(/([?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/, '$1verify-full');

const VERIFIES =
  "Unlike psql, this checks the server's certificate and name under every sslmode but disable and no-verify";

/** What to add to the message of an error that comes from TLS, or from the lack of it. */
export function explainTls(code = '', message = ''): string {
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') return `. ${VERIFIES}. Connect by a name that the certificate has`;
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return `. ${VERIFIES}. Add sslrootcert=FILE with your provider's CA, or use sslmode=no-verify to encrypt without the check`;
  if (message.includes('does not support SSL'))
    return '. Unlike psql, this never falls back to plain text. Use sslmode=disable for that';
  return /no encryption|SSL off|(SSL|TLS).* required/.test(message)
    ? '. If the server wants TLS, add sslmode=verify-full to the URL'
    : '';
}
