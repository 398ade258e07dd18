// A closed-loop load generator on bare sockets. It shares the machine with the server, so it must cost little.
import { once } from 'node:events';
import { connect } from 'node:net';

/** One connection with one request at a time. `post` gives the body, and throws unless the status is 200. */
export async function openConnection(port) {
  const socket = connect({ host: '127.0.0.1', port, noDelay: true }).setEncoding('latin1');
  await once(socket, 'connect');
  let received = '';
  let waiting;
  socket.on('error', (error) => waiting?.reject(error));
  socket.on('data', (chunk) => {
    received += chunk;
    const start = received.indexOf('\r\n\r\n') + 4;
    if (start < 4) return;
    const length = /content-length: (\d+)/i.exec(received.slice(0, start))?.[1];
    if (length === undefined ? !received.endsWith('0\r\n\r\n') : received.length < start + Number(length)) return;
    const whole = received;
    received = '';
    const body =
      length === undefined
        ? whole
            .slice(start)
            .split('\r\n')
            .filter((_, n) => n % 2)
            .join('')
        : whole.slice(start);
    if (whole.startsWith('200', 9)) waiting.resolve(body);
    else waiting.reject(new Error(whole));
  });
  return {
    post: (path, body, key = '') =>
      new Promise((resolve, reject) => {
        waiting = { resolve, reject };
        const headers = `host: localhost\r\ncontent-type: application/json\r\ncontent-length: ${body.length}\r\n`;
        socket.write(`POST ${path} HTTP/1.1\r\n${headers}${key && `authorization: Bearer ${key}\r\n`}\r\n${body}`);
      }),
    close: () => socket.destroy(),
  };
}

export const percentile = (values, share) =>
  Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * share))];

/** Runs each worker's step in a loop. A step gives the number of calls that it made. */
export async function measure(steps, { warm_s, run_s }) {
  const start = performance.now() + warm_s * 1000;
  const end = start + run_s * 1000;
  const latencies = [];
  let calls = 0;
  await Promise.all(
    steps.map(async (step) => {
      for (let before = performance.now(); before < end; ) {
        const count = await step();
        const after = performance.now();
        if (after >= start && after < end) {
          calls += count;
          latencies.push(after - before);
        }
        before = after;
      }
    }),
  );
  return { rate: calls / run_s, p99_ms: percentile(latencies, 0.99) };
}

/** `step(connection)` on each of so many connections. */
export async function drive(port, count, step, timing) {
  const connections = await Promise.all(Array.from({ length: count }, () => openConnection(port)));
  try {
    return await measure(
      connections.map((connection) => () => step(connection)),
      timing,
    );
  } finally {
    for (const connection of connections) connection.close();
  }
}
