import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { go, hrefOf, hrefWith, route } from '../state/route.ts';
import { Icon } from './icon.tsx';
import { Link } from './link.tsx';
import { Text } from './text.tsx';

const apply = (name: string, value: string): void => go(hrefWith({ [name]: value.trim(), after: undefined }));

/** Every filter lives in the URL. `names` are those of this screen. */
export function Filters({ names, children }: { names: string[]; children: ComponentChildren }): JSX.Element {
  const [open, setOpen] = useState(false);
  const used = names.filter((name) => route.value.search[name]).length;
  return (
    <search class={open ? 'filters open' : 'filters'}>
      <button type="button" class="narrow-only" aria-expanded={open} onClick={() => setOpen(!open)}>
        Filters{used > 0 && ` (${used})`}
      </button>
      {children}
      {used > 0 && (
        <Link class="button quiet" href={hrefOf(route.value.screen, { period: route.value.search.period })}>
          Clear filters
        </Link>
      )}
    </search>
  );
}

/** A field is uncontrolled, so that a live update never undoes typing. It follows the URL only when that changes. */
function useFieldOf(value: string): RefObject<HTMLInputElement | null> {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current && input.current.value !== value) input.current.value = value;
  }, [value]);
  return input;
}

/** It applies on Enter or on leaving the field. */
export function TextFilter({ name, label }: { name: string; label: string }): JSX.Element {
  const input = useFieldOf(route.value.search[name] ?? '');
  return (
    <input
      ref={input}
      aria-label={label}
      placeholder={label}
      spellcheck={false}
      autocapitalize="off"
      onChange={({ currentTarget }) => apply(name, currentTarget.value)}
    />
  );
}

interface ChoiceProps {
  name: string;
  label: string;
  /** What is shown while the URL names no choice. */
  unset: string;
  choices: Record<string, string>;
}

export function ChoiceFilter({ name, label, unset, choices }: ChoiceProps): JSX.Element {
  return (
    <select
      aria-label={label}
      value={route.value.search[name] ?? ''}
      onChange={({ currentTarget }) => apply(name, currentTarget.value)}
    >
      {Object.entries({ '': unset, ...choices }).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A filter that was set by following a link, and can only be removed. */
export function SetFilter({ names, text }: { names: string[]; text: string }): JSX.Element {
  const removed = Object.fromEntries([...names, 'after'].map((name) => [name, undefined]));
  return (
    <Link class="button set" href={hrefWith(removed)}>
      <span class="unsighted">Remove the filter</span> <Text of={text} /> <Icon name="cross" />
    </Link>
  );
}

/** As a `datetime-local` field has it: in the browser's zone, to the minute. */
function localTime(at: string | undefined): string {
  const time = new Date(at ?? Number.NaN);
  if (Number.isNaN(time.getTime())) return '';
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** The URL holds the time in UTC, so that a link means the same to a colleague in another zone. */
export function TimeFilter({ name, label }: { name: string; label: string }): JSX.Element {
  const input = useFieldOf(localTime(route.value.search[name]));
  const onChange = ({ value, validity }: HTMLInputElement): void => {
    // A year that is half typed is before `min`.
    if (validity.valid) apply(name, value && new Date(value).toISOString());
  };
  return (
    <label>
      {label}
      <input
        ref={input}
        type="datetime-local"
        min="2000-01-01T00:00"
        max="9999-01-01T00:00"
        onChange={({ currentTarget }) => onChange(currentTarget)}
      />
    </label>
  );
}
