// What the tab keeps over a reload. Session storage ends with the tab.

import { type Signal, signal } from '@preact/signals';

/** A signal whose value is kept under this name. */
export function saved<T>(name: string): Signal<T | undefined> {
  const text = sessionStorage.getItem(name);
  const value = signal<T | undefined>(text === null ? undefined : JSON.parse(text));
  value.subscribe((latest) =>
    latest === undefined ? sessionStorage.removeItem(name) : sessionStorage.setItem(name, JSON.stringify(latest)),
  );
  return value;
}
