import type { CallView } from '@permit/contracts';
import type { ComponentChildren, JSX } from 'preact';
import type { Queue } from '../state/queue.ts';
import { MAX_ROWS, type Row, useSteady } from '../state/steady.ts';
import { Heading } from './layout.tsx';
import { Pending } from './states.tsx';

interface Props {
  queue: Queue;
  title: string;
  about: string;
  /** What a call is called once it has left the queue. */
  done: string;
  /** It goes last in the heading, so that it stays in its place. */
  link?: ComponentChildren;
  empty: JSX.Element;
  row(row: Row<CallView>, place: number): JSX.Element;
  children?: ComponentChildren;
}

/** A screen of calls that a person works through, from the oldest. */
export function QueueScreen({ queue, title, about, done, link, empty, row, children }: Props): JSX.Element {
  const { data, showMore } = queue;
  const { rows, clear } = useSteady(data);
  const gone = rows.filter(({ gone }) => gone).length;
  const isFull = rows.length >= MAX_ROWS;
  const onClear = (): void => {
    clear();
    document.querySelector('h1')?.focus();
  };
  return (
    <>
      <Heading title={title} about={about}>
        {gone > 0 && (
          <button type="button" onClick={onClear}>
            <span>
              Clear {gone} <span class="wide-only">{done}</span>
            </span>
          </button>
        )}
        {link}
      </Heading>
      <div class="stack roomy">
        {rows.map(row)}
        {data ? rows.length === 0 && empty : <Pending query={queue} what="calls" />}
        {isFull && (
          <p class="pager muted">Only {MAX_ROWS} are shown at once. Deal with these, and clear them to see more.</p>
        )}
        {!isFull && showMore && (
          <p class="pager">
            <button type="button" onClick={showMore}>
              Show more
            </button>
          </p>
        )}
        {children}
      </div>
    </>
  );
}
