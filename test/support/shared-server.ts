import { afterAll } from 'vitest';

/**
 * A server that the tests of one file share. It starts when its address is first asked for, unless one is `given`.
 * `start(stopWith)` gives the address, and says how to stop the server after the last test.
 */
export function sharedServer(given, start) {
  let address: Promise<string> | undefined;
  const stops = [];
  afterAll(() => Promise.all(stops.map((stop) => stop())));
  return () => {
    address ??= given ?? start((stop) => stops.push(stop));
    return address;
  };
}
