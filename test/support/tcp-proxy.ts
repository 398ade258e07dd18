import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** Stands between a test and its own server at `url`, and fails on demand. Gives the same URL, through itself. */
export async function tcpProxy(url) {
  let target = new URL(url);
  const links = new Set();
  let refusing = false;
  let fatal: { text: string; lose: (link: object) => void } | undefined;

  const cut = (link) => {
    for (const socket of link.sockets) socket.destroy();
    links.delete(link);
  };
  const server = createServer({ noDelay: true }, (client) => {
    if (refusing) return client.destroy();
    const upstream = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    const link = { sockets: [client, upstream], sending: true, replying: true };
    links.add(link);
    client.on('data', (bytes) => {
      if (link.sending) upstream.write(bytes);
      if (!fatal || !bytes.includes(fatal.text)) return;
      link.replying = false;
      fatal.lose(link);
      fatal = undefined;
    });
    upstream.on('data', (bytes) => link.replying && client.write(bytes));
    for (const socket of link.sockets) socket.on('error', () => {}).on('close', () => cut(link));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    links.forEach(cut);
  });

  return {
    url: url.replace(target.host, `127.0.0.1:${server.address().port}`),
    /** Ends every connection, and each new one until `up`. */
    down() {
      refusing = true;
      links.forEach(cut);
    },
    /** With a URL, new connections go there, as when a service's address is moved. */
    up(moved = target) {
      target = new URL(moved);
      refusing = false;
    },
    /** The open connections stay open and carry nothing, as behind a firewall that forgot them. */
    silence() {
      for (const link of links) Object.assign(link, { sending: false, replying: false });
    },
    /** The next request that holds `text` arrives, and its reply never does. Once `landed`, its connection ends. */
    loseReplyTo(text, landed) {
      const lose = async (link) => {
        while (links.has(link) && !(await landed())) await sleep(10);
        cut(link);
      };
      fatal = { text, lose };
    },
  };
}
