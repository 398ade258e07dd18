/** What the caller of long work gives it. */
export interface Job {
  signal?: AbortSignal;
  /** Hears how many events of how many are done. */
  progress?(done: number, total: number): void;
  /** The built `thread.js`. With it, a long fold is saved on a second core. */
  threadScript?: URL;
}
