// The log has digests in place of text. The vault holds some of those texts, each under its digest.

const DIGESTS = /(hmac:[0-9a-f]{32})(@[\w.-]+)?/g;

export const digestsIn = (text: string): string[] => [...text.matchAll(DIGESTS)].map(([, digest]) => digest as string);

/** An address's text has its domain in it. */
export const withClearText = (text: string, clear: Map<string, string>): string =>
  text.replace(DIGESTS, (whole, digest: string) => clear.get(digest) ?? whole);
