/** A request that will get no reply. */
export class Lost extends Error {
  override readonly name = 'Lost';
  /** False only if the server is known not to have acted on it. */
  readonly reached: boolean;
  /** The HTTP status that it was answered with. */
  readonly status?: number;

  constructor(message: string, reached = true, status?: number) {
    super(message);
    this.reached = reached;
    this.status = status;
  }
}

/** The server refused a request because it no longer knows our session, as after a restart. */
export class SessionEnded extends Lost {
  constructor() {
    super('The MCP server has ended the session.', false);
  }
}
