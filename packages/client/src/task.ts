import { randomUUID } from 'node:crypto';
import { type Api, invalid, Problem } from '@permit/contracts';

export interface TaskOptions {
  /** By default the one given to `connect`. */
  subject?: string;
  /** Default: `assist`. */
  purpose?: string;
  /** Default: `1h`. */
  ttl?: string;
  /** By default a new one. */
  id?: string;
}

/** An open task. Give it as the `task` of a guarded call or of a set of tools, which are then its subject's. */
export interface Task {
  readonly id: string;
  readonly subject: string;
  /** Its calls are refused from now on. */
  close(): Promise<void>;
}

/** Opens a task that grants nothing. A card's `requested` scope then covers the targets that `request` names. */
export async function openTask(
  issuer: Pick<Api, 'grant' | 'closeTask'>,
  request: string,
  { subject, purpose = 'assist', ttl = '1h', id = randomUUID() }: TaskOptions,
): Promise<Task> {
  if (subject === undefined) throw invalid('is required, here or in connect', 'subject');
  if (typeof request !== 'string') throw invalid("must be text: the user's own words", 'request');
  // Text that was cut to a length may end in half of a character.
  await issuer
    .grant([{ id, actor: subject, purpose, request: request.toWellFormed(), ttl }])
    .catch((error: unknown) => {
      if (!(error instanceof Problem)) throw error;
      const advice = error.code === 'forbidden' ? ' Give connect an issuerKey, or set PERMIT_ISSUER_KEY.' : '';
      throw new Problem(error.code, error.reason + advice, error.path.slice(1), { cause: error });
    });
  return { id, subject, close: async () => void (await issuer.closeTask(id)) };
}

/** The fields of a call that is made in this task, or in the task with this id. */
export const inTask = (task?: string | Task, subject?: string): { task?: string; subject?: string } =>
  typeof task === 'object' && task !== null ? { task: task.id, subject: subject ?? task.subject } : { task, subject };
