import { setFlagsFromString } from 'node:v8';

let users = 0;

/**
 * V8 lets a heap grow to four times what is live, which in a long fold is most of the process's memory, and doubles its young
 * generation for any burst of garbage. This holds both back meanwhile. It changes the whole process, so it is for our own commands and never for a library's host.
 */
export async function withLeanHeap<T>(work: () => Promise<T>): Promise<T> {
  if (users++ === 0) setFlagsFromString('--heap-growing-percent=50 --semi-space-growth-factor=1');
  try {
    return await work();
  } finally {
    if (--users === 0) setFlagsFromString('--heap-growing-percent=0 --semi-space-growth-factor=2');
  }
}
