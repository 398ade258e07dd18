import type { VaultEntry } from '../port.ts';
import { type Recorded, textOf } from './streams.ts';

export type Listed = Omit<VaultEntry, 'data'>;
/** An erasure undoes only the puts that it could see: those up to revision `seen`. */
export type Change = { put: Listed[] } | { erased: string[]; seen: number };

/** A page costs its own size and this much, however large the vault is. */
const MAX_UNSORTED = 1000;

/** The ids that one tenant's vault holds, folded from the stream that lists them. */
export class VaultIndex {
  /** The revision of the next event to apply. */
  next = 0;
  /** In the order of their revisions. */
  readonly #live = new Map<string, { at_ms: number; revision: number }>();
  #sorted: string[] = [];
  /** The ids that were put or erased since the last sort. */
  readonly #changed = new Set<string>();

  apply(event: Recorded): void {
    const revision = Number(event.revision);
    if (revision < this.next) return;
    this.next = revision + 1;
    const change = JSON.parse(textOf(event)) as Change;
    if ('put' in change) {
      for (const { id, at_ms } of change.put) {
        if (!this.#live.delete(id)) this.#changed.add(id);
        this.#live.set(id, { at_ms, revision });
      }
    } else {
      for (const id of change.erased)
        if ((this.#live.get(id)?.revision ?? 0) <= change.seen && this.#live.delete(id)) this.#changed.add(id);
    }
  }

  /** What comes before this revision is of no more use. */
  get oldest(): number {
    return this.#live.values().next().value?.revision ?? this.next - 1;
  }

  #placeAfter(id: string): number {
    let [low, high] = [0, this.#sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#sorted[middle] as string) > id) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  #merged(sorted: string[], changed: string[]): string[] {
    const kept = sorted.filter((id) => !this.#changed.has(id));
    return kept.concat(changed.filter((id) => this.#live.has(id))).sort();
  }

  page(after: string, limit: number): Listed[] {
    if (this.#changed.size > MAX_UNSORTED) {
      this.#sorted = this.#merged(this.#sorted, [...this.#changed]);
      this.#changed.clear();
    }
    const start = this.#placeAfter(after);
    const changed = [...this.#changed].filter((id) => id > after);
    const ids = this.#merged(this.#sorted.slice(start, start + limit + changed.length), changed).slice(0, limit);
    return ids.map((id) => ({ id, at_ms: this.#live.get(id)?.at_ms as number }));
  }
}
