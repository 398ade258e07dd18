import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '@permit/contracts';
import type { Claim } from './envelope.ts';
import { isPassing } from './refusal.ts';
import { authenticate, type Request, type Senders } from './senders.ts';

interface Job {
  order: number;
  failures: number;
  claim: Claim;
  /** It submits its work before it first waits, so that the ledger sees messages in their order. */
  serve(request: Request): Promise<void>;
  resolve(): void;
  reject(error: unknown): void;
}

/**
 * A queue for each tenant. The messages that wait in it are authenticated with one read and submitted together, so
 * they share an append. While the store is out, they stay in it.
 */
export class TenantQueues {
  readonly #senders: Senders;
  readonly #stopping: AbortSignal;
  readonly #queues = new Map<string, Job[]>();
  #count = 0;

  constructor(senders: Senders, stopping: AbortSignal) {
    this.#senders = senders;
    this.#stopping = stopping;
  }

  /** It rejects with a passing problem only on stopping. */
  submit(claim: Claim, serve: Job['serve']): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#add({ order: this.#count++, failures: 0, claim, serve, resolve, reject });
    });
  }

  #add(job: Job): void {
    const { tenant } = job.claim;
    const queue = this.#queues.get(tenant);
    if (queue) return void queue.push(job);
    const fresh = [job];
    this.#queues.set(tenant, fresh);
    void this.#drain(tenant, fresh);
  }

  #fail(job: Job, error: unknown): void {
    if (isPassing(error) && !this.#stopping.aborted) this.#add({ ...job, failures: job.failures + 1 });
    else job.reject(error);
  }

  async #drain(tenant: string, queue: Job[]): Promise<void> {
    while (queue.length > 0) {
      await nextTurn();
      const failures = queue.reduce((most, job) => Math.max(most, job.failures), 0);
      if (failures > 0) await sleep(Math.min(100 * 2 ** failures, 2000));
      const jobs = queue.splice(0).sort((one, other) => one.order - other.order);
      await this.#serve(tenant, jobs);
    }
    this.#queues.delete(tenant);
  }

  async #serve(tenant: string, jobs: Job[]): Promise<void> {
    try {
      const senders = await this.#senders.find(tenant, new Set(jobs.map(({ claim }) => claim.key)));
      const results = await Promise.allSettled(jobs.map(({ claim }) => authenticate(claim, senders.get(claim.key))));
      for (const [index, result] of results.entries()) {
        const job = jobs[index] as Job;
        if (result.status === 'rejected') job.reject(result.reason);
        else job.serve(result.value).then(job.resolve, (error) => this.#fail(job, error));
      }
    } catch (cause) {
      // No message has been looked at yet, so none is to blame.
      const error = cause instanceof Problem ? cause : new Problem('unavailable', 'The store failed.', [], { cause });
      for (const job of jobs) this.#fail(job, error);
    }
  }
}
