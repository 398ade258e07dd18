import { setFlagsFromString } from 'node:v8';

/** Readies this process for work on several threads, and gives the script that they run. */
export function useThreads(): URL {
  // V8's helpers would take the cores from those threads, and little of our garbage survives for them to copy.
  setFlagsFromString('--no-parallel-scavenge');
  return new URL('thread.js', import.meta.url);
}
