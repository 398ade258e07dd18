import {
  type Api,
  type Input,
  inputOf,
  invalid,
  type KeyKind,
  OPERATION_NAMES,
  OPERATIONS,
  type Operation,
  type OperationName,
  read,
} from '@permit/contracts';
import type { Access } from './access.ts';
import { Context, type SessionOptions } from './context.ts';
import { HANDLERS } from './handlers.ts';

function check({ path, body, query, documents }: Operation, input: Input): unknown[] {
  const args: unknown[] = [];
  if (path.includes('{id}')) {
    // A caller in the same process may pass anything, and a database would take `7` or `['a']` for a name.
    if (typeof input.id !== 'string') throw invalid('must be text', 'id');
    args.push(input.id);
  }
  if (documents && !Array.isArray(input.body)) throw invalid('must be a list of documents');
  if (body) args.push(documents ? input.body : read(body, input.body ?? {}));
  if (query) args.push(read(query, input.query ?? {}));
  return args;
}

export interface Session extends Api<SessionOptions> {}

/** The API for one credential, with a method for each operation. Every way into the ledger ends here. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the methods are added from the table, below.
export class Session extends Context {
  /** Rejects unless the credential is live, and is an admin's or of one of these kinds. */
  authorize(keys: readonly KeyKind[]): Promise<Access> {
    return new Context(this.ledger, this.credential, { keys }).transact((_, access) => access);
  }

  /** Checks the input now, and gives the function that performs the operation. So a list can be checked whole first. */
  prepare(name: OperationName, input: Input<SessionOptions>): () => Promise<unknown> {
    const args = check(OPERATIONS[name], input);
    const handler = HANDLERS[name] as (context: Context, ...args: unknown[]) => Promise<unknown>;
    return () => handler(new Context(this.ledger, this.credential, OPERATIONS[name], input.options), ...args);
  }

  perform(name: OperationName, input: Input<SessionOptions>): Promise<unknown> {
    try {
      return this.prepare(name, input)();
    } catch (error) {
      // Whoever may not ask hears that, and not what is wrong with their input.
      return this.authorize(OPERATIONS[name].keys).then(() => Promise.reject(error));
    }
  }
}

for (const name of OPERATION_NAMES) {
  Session.prototype[name] = function (this: Session, ...args: unknown[]) {
    return this.perform(name, inputOf(OPERATIONS[name], args));
  } as never;
}
