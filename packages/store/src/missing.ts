/** The engine shows that a stream had events which it no longer gives. It must never pass for a shorter stream. */
export class MissingEvents extends Error {
  /** The first one that was asked for and is gone. */
  readonly seq: number;

  constructor(tenant: string, seq: number) {
    super(`event ${seq} of tenant ${tenant} was deleted or truncated in the store`);
    this.seq = seq;
  }
}
