const TIMEOUT_MS = 10_000;

/** An operator's http or https URL. Nothing if it is neither, or has a name or a password in it. */
export function endpointOf(text: string): URL | undefined {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/**
 * Posts JSON, and follows no redirect. Gives nothing for a 2xx, and otherwise what went wrong, in words that quote nothing:
 * the URL or a header may be a secret.
 */
export async function post(url: URL, headers: Record<string, string>, body: string): Promise<string | undefined> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok ? undefined : `answered ${response.status}`;
  } catch {
    return 'gave no answer';
  }
}
